table_name: lookup
description: The map files. A filter on the key is answered by Bloom filter and index.
schema: default
sql: |
  SELECT key, value
  FROM users
columns:
- {column_name: key, type: VARCHAR, groupby: true, filterable: true}
- {column_name: value, type: BIGINT, groupby: true, filterable: true}
metrics: []
uuid: c47a4cc1-1490-56ae-8b57-39a8eed71037
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
