{#
    Creates `table` if it is missing, adds the columns that it lacks and repairs it, as far as the role may. A current
    table gets no DDL. Returns its catalog entry as it then stands, with `is_new`, the columns that are still
    `missing`, and the `failure` to make it, where that is known. Without `columns`, it only repairs.
#}
{% macro _prepare_table(table, columns={}) %}
    {% set catalog_entry = hindsight._catalog_entry(table, columns) %}
    {% set needs_ddl = (catalog_entry.missing or catalog_entry.repairs) and not catalog_entry.failure %}
    {{ return(hindsight._complete_table(table, columns, catalog_entry) if needs_ddl else catalog_entry) }}
{% endmacro %}


{% macro _complete_table(table, columns, catalog_entry) %}
    {% set unfitness = none if catalog_entry.columns else hindsight._warehouse('why_catalog_is_unfit')(table) %}
    {% if unfitness %}
        {{ return(dict(catalog_entry, failure={'reason': unfitness, 'is_advice': true})) }}
    {% elif not catalog_entry.columns and 'create' not in catalog_entry.denied %}
        {{ return(hindsight._create_table(table, columns, catalog_entry)) }}
    {% elif catalog_entry.columns and 'alter' not in catalog_entry.denied %}
        {% do hindsight._extend_table(table, columns, catalog_entry) %}
        {# The warehouse may have put the change off. #}
        {{ return(hindsight._catalog_entry(table, columns)) }}
    {% endif %}
    {{ return(catalog_entry) }}
{% endmacro %}


{% macro _catalog_entry(table, columns) %}
    {% set catalog_entry = hindsight._warehouse('inspect_table')(table) %}
    {{ return(dict(catalog_entry, missing=columns | reject('in', catalog_entry.columns) | list, is_new=false)) }}
{% endmacro %}


{% macro _create_table(table, columns, catalog_entry) %}
    {% set statements = hindsight._begin_ddl(table, not catalog_entry.has_schema)
        + hindsight._warehouse('create_lasting_table')(table, hindsight._column_definitions(columns | list, columns)) %}
    {% set indexes = hindsight._warehouse('index_history')(table) if table.identifier == 'hindsight_results' else [] %}
    {% set failure = hindsight._try_commit(statements + indexes) %}
    {% if failure %}
        {{ return(dict(catalog_entry, failure=failure)) }}
    {% endif %}

    {% do hindsight._add_to_dbt_cache(table.incorporate(dbt_created=true)) %}
    {{ return(dict(catalog_entry, columns=columns | list, missing=[], is_new=true)) }}
{% endmacro %}


{% macro _extend_table(table, columns, catalog_entry) %}
    {% set definitions = hindsight._column_definitions(catalog_entry.missing, columns) %}
    {% set additions = hindsight._warehouse('add_columns')(table, definitions) if definitions else [] %}
    {% set statements = additions + catalog_entry.get('repairs', []) %}
    {% if statements %}
        {% do hindsight._try_commit(hindsight._begin_ddl(table, false) + statements) %}
    {% endif %}
{% endmacro %}


{% macro _column_definitions(names, columns) %}
    {% set types = hindsight._column_types() %}
    {% set definitions = [] %}
    {% for name in names %}
        {% do definitions.append(name ~ ' ' ~ types[columns[name]]) %}
    {% endfor %}
    {{ return(definitions) }}
{% endmacro %}
