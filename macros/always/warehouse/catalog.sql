{# Reading the catalog, on any warehouse. #}

{# What this thread has read from the catalog, kept so that each schema is asked about once. #}
{% macro _listings() %}
    {{ return(hindsight._state('catalog').setdefault(thread_id, {})) }}
{% endmacro %}


{#
    A schema's relations: `database`, `schema` and `identifier` as stored, `type`, `is_table` and `comment`.
    Also `format_fields` and `why_not_copied`, or none, and the listing's whole `row`, for the warehouse's own macros.
    Not dbt's own listing, which pastes the schema's name into its SQL.
#}
{% macro _list_tables(database, schema) %}
    {% set tables = [] %}
    {% for row in hindsight._warehouse('list_tables')(database, schema) %}
        {% do tables.append({
            'database': row.table_catalog,
            'schema': row.table_schema,
            'identifier': row.table_name,
            'is_table': row.table_type in ['BASE TABLE', 'CLONE'],
            'type': row.table_type,
            'comment': row.table_comment,
            'format_fields': row.get('format_fields'),
            'why_not_copied': row.get('why_not_copied'),
            'row': row,
        }) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# The tables of that schema, in lists by lower-case name. Each schema is listed once. #}
{% macro _tables_by_name(names) %}
    {% set listings = hindsight._listings().setdefault('tables', {}) %}
    {% set key = hindsight._schema_key(names) %}
    {% if key not in listings %}
        {% set by_name = {} %}
        {% for table in hindsight._list_tables(names.database, names.schema) %}
            {% do by_name.update({table.identifier | lower: by_name.get(table.identifier | lower, []) + [table]}) %}
        {% endfor %}
        {% do listings.update({key: by_name}) %}
    {% endif %}
    {{ return(listings[key]) }}
{% endmacro %}


{# The entry of _list_tables with just these stored names, or none. #}
{% macro _listed_table(names) %}
    {% set similar = hindsight._tables_by_name(names).get(names.identifier | lower, []) %}
    {% for table in similar if table.schema == names.schema and table.identifier == names.identifier %}
        {{ return(table) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# hindsight_list_views, by lower-case name: `definition`, `is_own`, and `readers`, `reads` and `failure`, or none. #}
{% macro _list_views(view) %}
    {% set views = {} %}
    {% for row in hindsight._warehouse('list_views')(view) %}
        {% do views.update({row.name | lower: {
            'definition': row.text,
            'failure': row.get('failure'),
            'is_own': row.get('access') != 'foreign',
            'readers': fromjson(row.readers) if 'readers' in row else none,
            'reads': fromjson(row.reads) if 'reads' in row else none,
        }}) %}
    {% endfor %}
    {{ return(views) }}
{% endmacro %}


{# A table's catalog entry: see hindsight_inspect_table. #}
{% macro _inspect_table(table) %}
    {% set catalog_entry = hindsight._warehouse('inspect_table')(table) %}
    {% if catalog_entry.failure %}
        {% do hindsight._fail(table ~ ' cannot be read, because ' ~ catalog_entry.failure.reason) %}
    {% endif %}
    {{ return(catalog_entry) }}
{% endmacro %}


{# The relation as dbt knows it, or none. #}
{% macro _find_relation(table) %}
    {% do hindsight._set_waiting(true) %}
    {% set relation = adapter.get_relation(table.database, table.schema, table.identifier) %}
    {% do hindsight._set_waiting(false) %}
    {{ return(relation) }}
{% endmacro %}


{# The relation must exist: for a missing one, dbt 2.0 can raise an error. #}
{% macro _column_names(relation) %}
    {% do hindsight._set_waiting(true) %}
    {% set columns = adapter.get_columns_in_relation(relation) %}
    {% do hindsight._set_waiting(false) %}
    {{ return(columns | map(attribute='name') | map('lower') | list) }}
{% endmacro %}


{# For each relation, a list of its columns' `name` and `type`. #}
{% macro _describe_columns(relations) %}
    {% set columns = hindsight._warehouse('list_columns')(relations) %}
    {% set described = [] %}
    {% for relation in relations %}
        {% do described.append(columns | selectattr('side', 'equalto', loop.index) | list) %}
    {% endfor %}
    {{ return(described) }}
{% endmacro %}
