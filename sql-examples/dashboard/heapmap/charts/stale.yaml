slice_name: Stale and unlisted files
viz_type: table
params:
  viz_type: table
  all_columns: [filename, status, length]
  adhoc_filters:
  - {expressionType: SQL, clause: WHERE, sqlExpression: status <> 'fresh'}
  row_limit: 100
  query_mode: raw
  show_cell_bars: false
  include_search: false
uuid: 80408d39-59b0-51ad-9b07-78292089ef4f
dataset_uuid: 912b0661-7740-5d19-9976-80e2773f8eb5
version: 1.0.0
