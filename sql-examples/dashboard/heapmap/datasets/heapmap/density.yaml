table_name: dashboard_density
description: The records in each cell of a grid, as one cell of HTML.
schema: default
columns:
- {column_name: region, type: VARCHAR}
- {column_name: file, type: VARCHAR}
- {column_name: html, type: VARCHAR}
metrics: []
uuid: cd3b6376-c095-506c-bfdc-ee93fb4c618b
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
