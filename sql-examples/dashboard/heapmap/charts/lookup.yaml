slice_name: Key lookup
viz_type: table
params:
  viz_type: table
  all_columns: [key, value]
  row_limit: 100
  query_mode: raw
  show_cell_bars: false
  include_search: false
uuid: 8362c605-8292-5d9e-92f8-2dec0f402ec3
dataset_uuid: c47a4cc1-1490-56ae-8b57-39a8eed71037
version: 1.0.0
