slice_name: Files and records
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [html]
  row_limit: 2
  include_search: false
  show_cell_bars: false
  allow_render_html: true
uuid: 0e867732-75a9-5f24-a33a-8cce519a5b81
dataset_uuid: 8a6b8796-75c4-53be-be01-1b6c35b4c195
version: 1.0.0
