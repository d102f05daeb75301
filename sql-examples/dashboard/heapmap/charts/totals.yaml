slice_name: Totals
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [html]
  row_limit: 2
  include_search: false
  show_cell_bars: false
  allow_render_html: true
uuid: 1381299c-c885-5d53-af50-ebb280d40edb
dataset_uuid: 2eafd667-28e7-5372-b77e-137d6fdf6709
version: 1.0.0
