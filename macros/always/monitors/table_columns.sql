{#
    Each column's type, by name. It is empty if this command reads no data, and if the warehouse cannot list them, which
    is an error for the test that they are `needed_by`.
#}
{% macro _table_columns(table, needed_by=none) %}
    {% do hindsight._refuse_ephemeral(table, needed_by) if needed_by %}
    {% if not hindsight._monitors_read_data() or hindsight._is_ephemeral_input(table) %}
        {{ return({}) }}
    {% endif %}

    {# A `where` config turns the relation into a subquery. #}
    {% set relation = table %}
    {% if table is string %}
        {% set node = hindsight._graph_node(hindsight._tested_id(hindsight._monitor_node())) %}
        {% set version = {'version': node.version} if node.version else {} %}
        {% set relation = source(node.source_name, node.name) if node.source_name else ref(node.name, **version) %}
    {% endif %}

    {% set is_wildcard = relation.identifier[-1] == '*' %}
    {% set columns = {} %}
    {% for column in ([] if is_wildcard else hindsight._warehouse('list_columns')([relation])) %}
        {% do columns.update({column.name: hindsight._show_type(column.type)}) %}
    {% endfor %}

    {% if needed_by and is_wildcard %}
        {% do hindsight._fail(
            needed_by ~ ' cannot watch the wildcard table ' ~ relation ~ '.'
            ~ ' Put the test on a model that selects from it.'
        ) %}
    {% elif needed_by and not columns %}
        {% do hindsight._fail(needed_by ~ ' found no table or view ' ~ relation ~ '. Build or load it first.') %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{% macro _refuse_ephemeral(table, test) %}
    {% if hindsight._is_ephemeral_input(table) %}
        {% do hindsight._fail(test ~ ' cannot watch an ephemeral model. Make the model a view.') %}
    {% endif %}
{% endmacro %}
