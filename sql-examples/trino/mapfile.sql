-- A job's output: part-r-00000 to part-r-00003, each a BloomMapFile.
CREATE TABLE users (key varchar, value bigint)
WITH (format = 'mapfile', location = 'file:///srv/data/users');

SELECT filename, bloom FROM "users$files" ORDER BY filename;

-- A lookup asks each part's Bloom filter, then seeks by the index.
SELECT value FROM users WHERE key = 'user-00042';

-- A prefix or a range seeks by the index.
SELECT count(*) AS users, sum(value) AS points FROM users WHERE key LIKE 'user-0004%';

-- No part has this key, and the filters say so: see keysRejectedByBloom under "connector metrics".
EXPLAIN ANALYZE VERBOSE
SELECT value FROM users WHERE key = 'user-00042x';

-- A join hands its keys to the map files as lookups.
CREATE TABLE memory.default.visits AS
SELECT * FROM (VALUES ('user-00042', 'gate'), ('user-07000', 'pond'), ('stranger', 'gate')) AS t (visitor, place);

SELECT v.visitor, v.place, u.value AS points
FROM memory.default.visits v JOIN users u ON u.key = v.visitor
ORDER BY v.visitor;
