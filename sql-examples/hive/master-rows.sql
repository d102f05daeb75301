CREATE EXTERNAL TABLE parks STORED BY 'io.heapmap.hive.HeapmapStorageHandler'
LOCATION 'file:///srv/data/parks' TBLPROPERTIES ('heapmap.format' = 'shapes', 'heapmap.shape' = 'osm');

-- FileMBR as a query: a master's row for each file. Only the cell id is left out.
SELECT mbr.x1, mbr.y1, mbr.x2, mbr.y2, mbr.record_count, mbr.size, filename
FROM (SELECT filename, st_file_mbr(line, 'osm') AS mbr FROM parks GROUP BY filename) files
ORDER BY filename;
