-- 1. Bounds of any geometry column: WKT, WKB, GeoJSON or plain coordinates.
SELECT st_file_mbr(geom) AS mbr
FROM (SELECT explode(array('POINT (2 48)',
                           'LINESTRING (-3 40, 12 41)',
                           '{"type": "Point", "coordinates": [13, 52]}')) AS geom) t;

-- 2. SpatialHadoop's index as a table. The columns come from the format.
CREATE EXTERNAL TABLE parts STORED BY 'io.heapmap.hive.HeapmapStorageHandler'
LOCATION 'file:///srv/data/parks' TBLPROPERTIES ('heapmap.format' = 'master');

SELECT filename, x1, y1, x2, y2, record_count FROM parts ORDER BY record_count DESC LIMIT 4;

-- 3. The records behind it. Only the files that meet the window, (4, 48) to (5, 49), are opened.
CREATE EXTERNAL TABLE parks STORED BY 'io.heapmap.hive.HeapmapStorageHandler'
LOCATION 'file:///srv/data/parks' TBLPROPERTIES ('heapmap.format' = 'shapes', 'heapmap.shape' = 'osm');

SELECT id, tags['name'] AS name, x1, y1 FROM parks
WHERE x2 >= 4 AND y2 >= 48 AND x1 <= 5 AND y1 <= 49
ORDER BY id;

-- 4. A job's BloomMapFiles. A lookup asks the Bloom filters, then seeks by the index.
CREATE EXTERNAL TABLE users STORED BY 'io.heapmap.hive.HeapmapStorageHandler'
LOCATION 'file:///srv/data/users' TBLPROPERTIES ('heapmap.format' = 'mapfile');

SELECT key, value FROM users WHERE key IN ('user-00042', 'user-00042x');

-- 5. Both together.
SELECT p.id, p.tags['name'] AS park, u.key AS warden, u.value AS points
FROM parks p JOIN users u ON u.key = p.tags['warden']
WHERE p.x2 >= 4 AND p.y2 >= 48 AND p.x1 <= 5 AND p.y1 <= 49
ORDER BY p.id;
