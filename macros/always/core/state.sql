{#
    A dict that lasts for one invocation, and that all hooks and threads share. The key holds the invocation's id,
    because dbtRunner can reuse what it is kept in. A test keeps this list of them complete:

    settings:           are_checked, once they are; has_mutes and has_sample_meta, if any node has such meta
    deadlines:          for each node that has one, its meta
    project:            name, when the package runs as a project of its own and speaks for another
    ended command:      the arguments of a command whose results are recorded after it has ended
    hook:               has_run, once a hook has taken on recording; warnings, of what it could not store
    waiting:            for each thread, whether it has asked the warehouse and has had no answer
    billing:            bytes, that all of the package's queries have processed
    said once:          for each such message, the node that has printed it
    group owners:       each group's owner
    view listings:      for each schema, its views
    views left behind:  those of the package's models whose views could not be brought up to date
    catalog:            for each thread, what cloning has read from the catalog
    table properties:   for each catalog, the names of those that its tables can have
    table columns:      for each of the package's tables, its columns, where an insert must name them all
    own schemas:        identities of the schemas that are the target's own
    guard:              is_dispatched, once dbt has called one of its overrides
    nodes by relation:  index of the unique ids of models and snapshots, by their names in the warehouse
    held widenings:     for each thread and table, the columns that dbt wants to widen, with their new types
    harmless columns:   for each checked node or batch, the columns whose new type the guard let through
    type changes:       for each node that the guard stopped, its columns with their types and casts
    type warnings:      for each node that the guard let through under warn, the lines of its findings
    comparing:          sql, of compare's last query
    inspection:         what inspect_test is rendering, for its stand-ins
    readable history:   its catalog entry, once it is known that this role can read it
    monitor readings:   for each monitor that has run, the columns of its row, and is_unusual
    removed columns:    for each table, the columns that a monitor has seen leave it in this run
    backups:            for each node that the guard stopped, its backup tables
    backup names:       for each name, the thread that has claimed it
    private schema:     creator, the thread that makes it
#}
{% macro _state(name) %}
    {{ return(hindsight._shared_dict().setdefault(invocation_id ~ ' ' ~ name, {})) }}
{% endmacro %}
