-- The functions work on any table; this one has a value in each text encoding.
CREATE TABLE memory.default.places AS
SELECT * FROM (VALUES
    ('west', 'POINT (-9 38)'),
    ('west', 'SRID=4326;LINESTRING (-3 40, 2 48)'),
    ('west', 'POLYGON EMPTY'),
    ('east', '{"type": "Point", "coordinates": [13, 52]}'),
    ('east', '010100000000000000000030400000000000004840'),
    ('east', '19,47,21,52'),
    ('east', NULL)) AS t (region, geom);

-- NULL and EMPTY are not counted.
SELECT region, st_file_mbr(geom) AS mbr FROM memory.default.places GROUP BY region ORDER BY region;

-- The row's fields as columns.
SELECT st_file_mbr(geom).* FROM memory.default.places;

-- The rectangle as a polygon, for a map.
SELECT st_mbr_wkt(st_file_mbr(geom)) AS wkt, st_mbr_geojson(st_file_mbr(geom)) AS geojson
FROM memory.default.places;

-- One value's bounds. An arc's include its bulge.
SELECT st_mbr('CIRCULARSTRING (0 0, 1 1, 2 0)') AS mbr;

-- Numeric columns.
SELECT st_file_mbr(x, y) AS mbr FROM (VALUES (-1e0, -5e0), (-4e0, -2e0)) AS t (x, y);

-- st_file_mbr would fail on the second value; this form skips and counts it.
SELECT try_st_file_mbr(geom) AS mbr FROM (VALUES 'POINT (1 2)', 'point(1,1)') AS t (geom);
