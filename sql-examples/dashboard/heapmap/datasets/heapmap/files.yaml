table_name: files
description: Each data file, and whether the index still describes it.
schema: default
sql: |
  SELECT filename, status, length
  FROM "parks$files"
columns:
- {column_name: filename, type: VARCHAR, groupby: true, filterable: true}
- {column_name: status, type: VARCHAR, groupby: true, filterable: true}
- {column_name: length, type: BIGINT, groupby: true, filterable: true}
metrics: []
uuid: 912b0661-7740-5d19-9976-80e2773f8eb5
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
