table_name: dashboard_keys
description: A few keys for the Key filter to offer, so that opening it does not scan the map files.
schema: default
columns:
- {column_name: key, type: VARCHAR}
metrics: []
uuid: 7cfd4d07-4d7e-5c89-8e30-306cd76dd2ab
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
