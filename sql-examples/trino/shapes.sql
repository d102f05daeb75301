-- One row for each record of the directory's data files.
CREATE TABLE parks (id bigint, geometry varchar, tags map(varchar, varchar),
                    x1 double, y1 double, x2 double, y2 double, filename varchar)
WITH (format = 'shapes', shape = 'osm', location = 'file:///srv/data/parks');

-- The window from (4, 48) to (5, 49). Only the files that meet it are opened.
SELECT id, tags['name'] AS name FROM parks
WHERE x2 >= 4 AND y2 >= 48 AND x1 <= 5 AND y1 <= 49
ORDER BY id;

EXPLAIN ANALYZE VERBOSE
SELECT id FROM parks WHERE x2 >= 4 AND y2 >= 48 AND x1 <= 5 AND y1 <= 49;

-- Does the index still describe each file? Stale and unlisted files are scanned, never skipped.
SELECT status, count(*) AS files FROM "parks$files" GROUP BY status;

-- Reads new and changed files, and writes _master.heap and the statistics. ANALYZE parks does it on the workers.
CALL system.refresh_master('default', 'parks');

-- With fresh statistics, these two read no data.
SELECT st_file_mbr(geometry).* FROM parks;

SELECT filename, count(*) AS parks, min(x1) AS x1, min(y1) AS y1, max(x2) AS x2, max(y2) AS y2
FROM parks GROUP BY filename ORDER BY filename;

-- The index that refresh_master wrote.
SELECT cell_id, x1, y1, x2, y2, record_count, size, filename FROM "parks$master" ORDER BY filename;
