<?xml version="1.0" encoding="UTF-8"?>
<configuration>
    <!-- Everything that Hive writes stays below the directory given to EmbeddedHive. -->
    <property name="hive.metastore.warehouse.dir" value="${heapmap.hive.directory}/warehouse"/>
    <property name="hive.exec.scratchdir" value="${heapmap.hive.directory}/scratch"/>
    <property name="hive.exec.local.scratchdir" value="${heapmap.hive.directory}/local-scratch"/>
    <property name="hive.downloaded.resources.dir" value="${heapmap.hive.directory}/resources"/>
    <property name="hive.user.install.directory" value="${heapmap.hive.directory}/install"/>
    <property name="hive.querylog.location" value="${heapmap.hive.directory}/history"/>
    <property name="hive.query.results.cache.directory" value="${heapmap.hive.directory}/results"/>
    <property name="hadoop.tmp.dir" value="${heapmap.hive.directory}/hadoop"/>
    <property name="tez.staging-dir" value="${heapmap.hive.directory}/tez"/>
    <property name="fs.defaultFS" value="file:///"/>

    <!-- The metastore lives in memory. -->
    <property name="javax.jdo.option.ConnectionURL" value="jdbc:derby:memory:metastore;create=true"/>
    <property name="datanucleus.schema.autoCreateAll" value="true"/>
    <property name="hive.metastore.schema.verification" value="false"/>
    <property name="hive.metastore.try.direct.sql" value="false"/>
    <property name="hive.stats.autogather" value="false"/>

    <!-- Tez runs its tasks on threads of this JVM and opens no port. -->
    <property name="hive.execution.engine" value="tez"/>
    <property name="tez.local.mode" value="true"/>
    <property name="tez.local.mode.without.network" value="true"/>
    <property name="tez.runtime.optimize.local.fetch" value="true"/>
    <property name="tez.ignore.lib.uris" value="true"/>
    <property name="tez.am.tez-ui.webservice.enable" value="false"/>
    <!-- Hive keeps a task's plan in static fields, so two tasks at once could share one operator tree. -->
    <property name="tez.am.inline.task.execution.max-tasks" value="1"/>
    <property name="tez.counters.max" value="10000"/>
    <property name="hive.tez.container.size" value="512"/>
    <property name="tez.runtime.io.sort.mb" value="16"/>
    <property name="tez.runtime.unordered.output.buffer.size-mb" value="16"/>

    <!-- The default waits suit a cluster; here they would be most of a query's time. -->
    <property name="tez.dag.status.pollinterval-ms" value="10"/>
    <property name="hive.tez.dag.status.check.interval" value="10ms"/>
    <property name="tez.task.get-task.sleep.interval-ms.max" value="10"/>
    <property name="tez.task.am.heartbeat.interval-ms.max" value="10"/>
    <property name="tez.am.sleep.time.before.exit.millis" value="0"/>

    <!-- With no other machine to try, what failed once would fail again. -->
    <property name="hive.query.reexecution.enabled" value="false"/>
    <property name="tez.am.task.max.failed.attempts" value="1"/>
</configuration>
