slice_name: Files, fullest first
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [link, records, length, status]
  row_limit: 100000
  include_search: false
  show_cell_bars: false
  allow_render_html: true
  order_by_cols: ['["records", false]']
  column_config:
    records: {d3NumberFormat: ',d', showCellBars: true}
    length: {d3NumberFormat: ',d'}
uuid: 276557f9-7d28-5db0-93fb-0f60dd2eee97
dataset_uuid: 53ee4ac2-8d19-5dd8-994f-ba80076f8c60
version: 1.0.0
