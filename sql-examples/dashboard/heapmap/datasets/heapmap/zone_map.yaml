table_name: dashboard_zone_map
description: The zones, shaded by their records, as one cell of HTML.
schema: default
columns:
- {column_name: region, type: VARCHAR}
- {column_name: file, type: VARCHAR}
- {column_name: html, type: VARCHAR}
metrics: []
uuid: aa73a7a3-203e-5d7c-940e-73fb8fb51a3d
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
