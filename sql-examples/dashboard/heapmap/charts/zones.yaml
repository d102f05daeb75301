slice_name: Zones
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [html]
  row_limit: 2
  include_search: false
  show_cell_bars: false
  allow_render_html: true
uuid: 289576fd-2d1c-58cc-98cc-aeb49cce445c
dataset_uuid: aa73a7a3-203e-5d7c-940e-73fb8fb51a3d
version: 1.0.0
