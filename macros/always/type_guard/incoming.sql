{#
    Where the guard reads the incoming rows. Each of these checks them. `incoming` has a `relation`, or a `query`
    with its `columns`; and for a snapshot `where`, the `ignored` columns, its `deletions`, and what dbt has `staged`.
#}

{# An incremental model whose rows dbt has put into a temporary relation. #}
{% macro _guard_staged(table, staged, on_schema_change) %}
    {% set source = hindsight._warehouse('source_of_incoming_rows')(staged) if hindsight._is_guarded() else 'none' %}
    {% if source == 'staged' %}
        {% do hindsight._guard_incoming(table, {'relation': staged}, on_schema_change) %}
    {% elif source == 'query' %}
        {% do hindsight._guard_incoming(table, hindsight._own_query(), on_schema_change) %}
    {% endif %}
{% endmacro %}


{# An incremental model whose query dbt merges straight into the table. #}
{% macro _guard_unstaged(table) %}
    {% if execute and hindsight._warehouse('unstaged_coverage')(model) == 'query' and hindsight._is_guarded() %}
        {% do hindsight._guard_incoming(table, hindsight._own_query(), 'ignore') %}
    {% endif %}
{% endmacro %}


{% macro _own_query() %}
    {% set query = '(' ~ (compiled_code or model.compiled_code) ~ '\n)' %}
    {{ return({'query': query, 'columns': hindsight._warehouse('describe_query')(query)}) }}
{% endmacro %}


{% macro _unique_keys() %}
    {% set key = config.get('unique_key') or [] %}
    {{ return([key] if key is string else key | list) }}
{% endmacro %}


{# The from-clause item, with its filter. #}
{% macro _incoming_rows(incoming) %}
    {% set rows = incoming.query or incoming.relation.render() %}
    {% set filter = ' where ' ~ incoming.where if incoming.where else '' %}
    {{ return(rows ~ ' as hindsight_incoming' ~ filter) }}
{% endmacro %}
