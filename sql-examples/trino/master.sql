-- One row for each line of the index.
CREATE TABLE parts (cell_id bigint, x1 double, y1 double, x2 double, y2 double,
                    record_count bigint, size bigint, filename varchar)
WITH (format = 'master', location = 'file:///srv/data/parks/_master.heap');

-- What `shadoop mbr` prints.
SELECT min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2,
       sum(record_count) AS record_count, sum(size) AS size
FROM parts;

-- Skew: the files that hold more than their share of the records.
SELECT filename, record_count FROM parts
WHERE record_count > (SELECT avg(record_count) FROM parts)
ORDER BY record_count DESC;

-- The same index, with no table at all.
SELECT count(*) AS files FROM TABLE(system.read(location => 'file:///srv/data/parks/_master.heap'));
