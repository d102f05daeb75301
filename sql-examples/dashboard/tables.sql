-- The two tables that the dashboard reads. Point them at your own directories to see those.
CALL system.register_table(schema_name => 'default', table_name => 'parks',
                           location => 'file:///srv/data/parks', shape => 'osm');

CALL system.register_table(schema_name => 'default', table_name => 'users',
                           location => 'file:///srv/data/users');
