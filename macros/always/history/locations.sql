{# Never reached through ref: that points at production under --defer and is a subquery under --empty. #}
{% macro _history_table(staging) %}
    {{ return(api.Relation.create(
        database=staging.database, schema=staging.schema, identifier='hindsight_results', type='table'
    )) }}
{% endmacro %}


{# The history table in a schema that a user has named: "schema" or "database.schema". #}
{% macro _history_table_in(place) %}
    {% set names = modules.re.sub('["`]', '', place).split('.') | map('trim') | list %}
    {% set database = names[0] if names | length > 1 else target.get('database') %}
    {{ return(hindsight._history_table({'database': database, 'schema': names[-1]})) }}
{% endmacro %}


{# A table in the schema for copies of users' rows. The type guard needs it with our models disabled, too. #}
{% macro _private_table(identifier, node=none) %}
    {% set staging = hindsight._staging_node() %}
    {% set schema = staging.schema if staging else generate_schema_name('hindsight', node or model) | trim %}
    {{ return(api.Relation.create(
        database=staging.database if staging else target.get('database'),
        schema=hindsight._fit_name(schema, '_private'),
        identifier=identifier,
        type='table'
    )) }}
{% endmacro %}


{% macro _samples_table() %}
    {{ return(hindsight._private_table('test_failure_samples')) }}
{% endmacro %}


{#
    This environment's history, for a node or an operation that can do without it. None if it cannot be read.
    Unless it `may_ask` the warehouse, it takes the table to be there and current.
#}
{% macro _readable_history(may_ask=true) %}
    {% set staging = hindsight._staging_node() %}
    {% if not staging %}
        {{ return(none) }}
    {% endif %}

    {% set table = hindsight._history_table(staging) %}
    {% set known = hindsight._state('readable history') %}
    {% if may_ask and not known and hindsight._may('select', table) %}
        {% do known.update(hindsight._inspect_table(table)) %}
    {% endif %}
    {% set catalog_entry = known if may_ask else {'columns': hindsight._history_columns()} %}
    {% set history = {'table': table, 'catalog_entry': catalog_entry, 'environment': hindsight._environment()} %}
    {{ return(history if catalog_entry else none) }}
{% endmacro %}


{# A backup's table comment, by which prune knows its own even when nothing was recorded. #}
{% macro _backup_mark(environment) %}
    {{ return('hindsight type guard backup ' ~ local_md5(project_name ~ ' ' ~ environment)) }}
{% endmacro %}
