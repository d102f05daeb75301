slice_name: Zones, fullest first
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [name, records]
  row_limit: 100000
  include_search: false
  show_cell_bars: false
  allow_render_html: true
  order_by_cols: ['["records", false]']
  column_config:
    records: {d3NumberFormat: ',d', showCellBars: true}
uuid: c1eb48f4-6a1d-587a-abcc-40d85c86a823
dataset_uuid: 7625597c-68f9-58ad-a2d6-1fbef7dc8126
version: 1.0.0
