table_name: partitions
description: The master's lines, each with its rectangle as a ring of points.
schema: default
sql: |
  SELECT filename, record_count, size,
         json_format(CAST(ARRAY[ARRAY[x1, y1], ARRAY[x2, y1], ARRAY[x2, y2], ARRAY[x1, y2], ARRAY[x1, y1]] AS json)) AS ring
  FROM "parks$master"
  WHERE x1 IS NOT NULL
columns:
- {column_name: filename, type: VARCHAR, groupby: true, filterable: true}
- {column_name: record_count, type: BIGINT, groupby: true, filterable: true}
- {column_name: size, type: BIGINT, groupby: true, filterable: true}
- {column_name: ring, type: VARCHAR, groupby: true, filterable: true}
metrics: []
uuid: 0cf4187e-4ec4-5b92-87a2-dabac61a1f0c
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
