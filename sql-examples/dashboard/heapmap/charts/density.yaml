slice_name: Density
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [html]
  row_limit: 2
  include_search: false
  show_cell_bars: false
  allow_render_html: true
uuid: a8f72306-7319-581c-9f20-c6f516aa07f8
dataset_uuid: cd3b6376-c095-506c-bfdc-ee93fb4c618b
version: 1.0.0
