slice_name: Records (the first 1,000)
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [shown_geometry, shown_path]
  row_limit: 1000
  include_search: false
  show_cell_bars: false
  allow_render_html: true
  page_length: 0
  column_config:
    shown_geometry: {truncateLongCells: true, columnWidth: 200}
uuid: 97b3b5bd-1bcc-58cc-b3cb-d3d91755ad33
dataset_uuid: 17ec110c-9232-51a2-b269-39ed0b5d1103
version: 1.0.0
