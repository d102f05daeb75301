table_name: dashboard_map
description: The files' rectangles and a sample of the records, as one cell of HTML.
schema: default
columns:
- {column_name: region, type: VARCHAR}
- {column_name: file, type: VARCHAR}
- {column_name: html, type: VARCHAR}
metrics: []
uuid: 8a6b8796-75c4-53be-be01-1b6c35b4c195
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
