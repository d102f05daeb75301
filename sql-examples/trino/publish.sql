CALL system.register_table(schema_name => 'default', table_name => 'parks',
                           location => 'file:///srv/data/parks', shape => 'osm');

-- Writes BloomMapFiles that Hadoop's own reader opens. The rows may come in any order.
CREATE TABLE park_names
WITH (format = 'mapfile', kind = 'bloom', location = 'file:///srv/data/park_names')
AS SELECT id AS key, tags['name'] AS value FROM parks;

-- INSERT adds parts.
INSERT INTO park_names VALUES (1000, 'New Garden');

SELECT count(*) AS names FROM park_names;

SELECT t.ticket, n.value AS park
FROM (VALUES ('a', BIGINT '42'), ('b', 1000), ('c', 9999)) AS t (ticket, park_id)
JOIN park_names n ON n.key = t.park_id
ORDER BY t.ticket;

-- A plain MapFile has no filter until build_bloom gives it one.
CREATE TABLE park_kinds
WITH (format = 'mapfile', kind = 'map', location = 'file:///srv/data/park_kinds')
AS SELECT id AS key, tags['kind'] AS value FROM parks;

SELECT DISTINCT bloom FROM "park_kinds$files";

CALL system.build_bloom('default', 'park_kinds');

SELECT DISTINCT bloom FROM "park_kinds$files";
