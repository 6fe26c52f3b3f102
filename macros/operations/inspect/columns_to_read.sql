{# dbt only counts a test's rows. Where each column that is read costs money, whole rows can cost far more. #}

{% macro _reads_all_columns(options) %}
    {% if options.columns %}
        {{ return(options.columns | map('lower') | list in [['all'], ['*']]) }}
    {% endif %}
    {{ return(not hindsight._traits().bills_by_column) }}
{% endmacro %}


{# The names of the columns of a from-clause item, which need not be in the catalog. It reads no rows. #}
{% macro _columns_of(ctes, rows) %}
    {% set table = hindsight._execute(ctes ~ 'select * from ' ~ rows ~ ' where false limit 0', fetch=true) %}
    {{ return(table.column_names | list) }}
{% endmacro %}


{% macro _table_columns_to_read(test, options) %}
    {% set available = hindsight._columns_of(test.ctes, test.arguments.model) %}
    {% set table = test.inputs[hindsight._tested_id(test.node)].relation %}
    {% set tested = hindsight._tested_text(test.node, test.arguments) %}
    {{ return(hindsight._columns_to_read(available, tested, test.node, options, table)) }}
{% endmacro %}


{# `query`, with only the columns to read. #}
{% macro _narrowed_query(ctes, query, tested, node, options, origin) %}
    {% if hindsight._reads_all_columns(options) and not hindsight._traits().bills_by_column %}
        {{ return(query) }}
    {% endif %}

    {% set rows = '(\n' ~ query ~ '\n) as all_columns' %}
    {% set available = hindsight._columns_of(ctes, rows) %}
    {% set columns = hindsight._columns_to_read(available, tested, node, options, origin) %}
    {{ return(query if columns == available else 'select ' ~ hindsight._quoted_list(columns) ~ ' from ' ~ rows) }}
{% endmacro %}


{#
    All that are `available`, or else those that the text `tested` names, the model's key, and those asked for.
    Says so before they are read, unless whole rows are the cheap default.
#}
{% macro _columns_to_read(available, tested, node, options, origin) %}
    {% set columns = [] %}
    {% if not hindsight._reads_all_columns(options) %}
        {% set lower_names = available | map('lower') | list %}
        {% for name in options.columns if name | lower not in lower_names %}
            {% do hindsight._fail(
                'there is no column "' ~ name ~ '" in ' ~ origin ~ '. ' ~ hindsight._spelling_hint(name, available)
            ) %}
        {% endfor %}

        {% set words = modules.re.findall('\\w+', (tested ~ ' ' ~ hindsight._key_text(node)) | lower) %}
        {% set asked_for = options.columns | map('lower') | list %}
        {% for name in available %}
            {% set is_named = not modules.re.findall('\\w+', name | lower) | reject('in', words) | list %}
            {% if is_named or name | lower in asked_for %}
                {% do columns.append(name) %}
            {% endif %}
        {% endfor %}
    {% endif %}

    {% set of_origin = hindsight._count_text(available | length, 'column') ~ ' of ' ~ origin %}
    {% if columns and columns != available %}
        {% do print(
            'Scans ' ~ columns | join(', ') ~ ': ' ~ columns | length ~ ' of the ' ~ of_origin ~ '.'
            ~ ' For more, add "columns: all" or "columns: [a, b]".'
        ) %}
    {% elif hindsight._traits().bills_by_column %}
        {% do print('Scans whole rows: the ' ~ of_origin ~ '.') %}
    {% endif %}
    {{ return(columns or available) }}
{% endmacro %}


{# The parts of a generic test that can name columns of its own model. #}
{% macro _tested_text(node, arguments) %}
    {% set texts = [node.config.where or ''] %}
    {% for name, value in arguments.items() %}
        {% if name not in ['model', 'to', 'field', 'to_condition', 'values', 'value_set'] %}
            {% do texts.append(value if value is string else tojson(value)) %}
        {% endif %}
    {% endfor %}
    {{ return(texts | join(' ')) }}
{% endmacro %}


{# The shortest key that another test gives to each of the models that this one tests. #}
{% macro _key_text(node) %}
    {% set tested_id = hindsight._tested_id(node) %}
    {% set keys = {} %}
    {% for other in hindsight._uniqueness_tests([tested_id] if tested_id else node.depends_on.nodes or []) %}
        {% set is_shorter = other.tested_id not in keys or other.key | length < keys[other.tested_id] | length %}
        {% if other.unique_id != node.unique_id and is_shorter %}
            {% do keys.update({other.tested_id: other.key}) %}
        {% endif %}
    {% endfor %}
    {{ return(keys.values() | map('join', ' ') | join(' ')) }}
{% endmacro %}


{% macro _quoted_list(columns) %}
    {% set quoted = [] %}
    {% for column in columns %}
        {% do quoted.append(hindsight._quote(column)) %}
    {% endfor %}
    {{ return(quoted | join(', ')) }}
{% endmacro %}
