table_name: dashboard_totals
description: The totals under the filters and the state of the index, as one cell of HTML.
schema: default
columns:
- {column_name: region, type: VARCHAR}
- {column_name: file, type: VARCHAR}
- {column_name: html, type: VARCHAR}
metrics: []
uuid: 2eafd667-28e7-5372-b77e-137d6fdf6709
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
