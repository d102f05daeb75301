slice_name: Extent
viz_type: table
params:
  viz_type: table
  all_columns: [x1, y1, x2, y2]
  column_config:
    x1: {d3NumberFormat: .3f}
    y1: {d3NumberFormat: .3f}
    x2: {d3NumberFormat: .3f}
    y2: {d3NumberFormat: .3f}
  row_limit: 10
  query_mode: raw
  show_cell_bars: false
  include_search: false
uuid: 7e4a3a1a-1a48-5715-a3eb-c9019737d56a
dataset_uuid: 550c8bb9-0216-509d-ab9f-08506a803813
version: 1.0.0
