slice_name: Key lookup in users
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [looked_up, value]
  row_limit: 1000
  include_search: false
  show_cell_bars: false
  allow_render_html: true
uuid: d79b9869-37e7-53d4-98f7-b362662c7661
dataset_uuid: d0512ca5-7f7e-5c7f-a2d3-ac6f162321b2
version: 1.0.0
