-- The rectangle as a polygon, for a map.
SELECT st_mbr_wkt(st_mbr('LINESTRING (-3 40, 2 48)')) AS wkt;

-- What Hive's own ST_ functions return is read too.
SELECT st_mbr(ST_GeomFromText('LINESTRING (-3 40, 2 48)')) AS mbr;

-- st_file_mbr would fail on the second value; this form skips and counts it.
SELECT try_st_file_mbr(geom) AS mbr FROM (SELECT explode(array('POINT (1 2)', 'point(1,1)')) AS geom) t;
