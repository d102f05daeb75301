table_name: suggested_keys
description: A few keys for the filter to offer, so that opening it does not scan the map files.
schema: default
sql: |
  SELECT key
  FROM users
  LIMIT 20
columns:
- {column_name: key, type: VARCHAR, groupby: true, filterable: true}
metrics: []
uuid: c2b69c59-41b5-5bfc-bc9e-846b48be49d2
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
