table_name: extent
description: The bounds and count of the records as they are now, in stale files too.
schema: default
sql: |
  SELECT min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2, count(*) AS records
  FROM parks
columns:
- {column_name: x1, type: DOUBLE, groupby: true, filterable: true}
- {column_name: y1, type: DOUBLE, groupby: true, filterable: true}
- {column_name: x2, type: DOUBLE, groupby: true, filterable: true}
- {column_name: y2, type: DOUBLE, groupby: true, filterable: true}
- {column_name: records, type: BIGINT, groupby: true, filterable: true}
metrics: []
uuid: 550c8bb9-0216-509d-ab9f-08506a803813
database_uuid: 715e7e39-b8ab-50c0-8190-5af862ff77a6
version: 1.0.0
