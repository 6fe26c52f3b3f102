{# The `column` to give anomalies as timestamp_column, or a `note` that says why it gets none. #}
{% macro _suggested_time(node) %}
    {% set is_source = node.resource_type == 'source' %}
    {% set table = source(node.source_name, node.name) if is_source else hindsight._node_relation(node) %}
    {% set exists = adapter.get_relation(table.database, table.schema, table.identifier) %}
    {% set columns = {} %}
    {% for column in (hindsight._warehouse('list_columns')([table]) if exists else []) %}
        {% do columns.update({column.name: hindsight._show_type(column.type)}) %}
    {% endfor %}

    {% set default = hindsight._default_time_column(node, columns, with_dbts=true).name %}
    {# A loader may rewrite its own time whenever a row changes, so any other is better. #}
    {% set names = hindsight._time_candidates(columns) if not default or default == node.loaded_at_field else [] %}
    {% set column = hindsight._first_steady_column(table, names) if names else none %}
    {% if column and column | lower != (default or '') | lower %}
        {{ return({'column': column}) }}
    {% elif default %}
        {{ return({'note': 'by ' ~ hindsight._one_line(default)}) }}
    {% elif not exists %}
        {{ return({'note': 'not in the warehouse, so its columns are not known'}) }}
    {% endif %}
    {{ return({'note': 'the whole table, as no column tells when its rows came'}) }}
{% endmacro %}


{# The date and timestamp columns, best first. A time that is rewritten, or lies ahead, would move rows between days. #}
{% macro _time_candidates(columns) %}
    {% set unsteady = 'updat|modif|chang|edit|last|latest|recent|delet|cancel|clos|expir|birth'
        ~ '|(^|_)(due|end|to|until)(_|$)' %}
    {% set ranks = [[], [], []] %}
    {% for name, type in columns.items() if modules.re.match('date|timestamp', type) %}
        {% if not modules.re.search(unsteady, name | lower) %}
            {% set is_beginning = modules.re.search('creat|occur|happen|event|order|placed', name | lower) %}
            {% do ranks[0 if is_beginning else 2 if hindsight._names_load_time(name) else 1].append(name) %}
        {% endif %}
    {% endfor %}
    {{ return(ranks[0] + ranks[1] + ranks[2]) }}
{% endmacro %}


{# The first that nearly all rows have, that is not in the future, and that has recent rows on several days. #}
{% macro _first_steady_column(table, names) %}
    {% set today = hindsight._seconds_of(hindsight._clock()) // 86400 %}
    {% set oldest = today - hindsight._period_rule('day').past %}
    {% set figures = [] %}
    {% for name in names %}
        {% set day = hindsight._warehouse('epoch_days')(hindsight._quote(name)) %}
        {% do figures.append('count(case when ' ~ day ~ ' <= ' ~ (today + 1) ~ ' then 1 end) as dated_' ~ loop.index) %}
        {% do figures.append(
            'count(distinct case when ' ~ day ~ ' >= ' ~ oldest ~ ' then ' ~ day ~ ' end) as days_' ~ loop.index
        ) %}
    {% endfor %}

    {% set found = hindsight._query('select count(*) as all_rows, ' ~ figures | join(', ') ~ ' from ' ~ table)[0] %}
    {% for name in names %}
        {% if found['days_' ~ loop.index] >= 3 and found['dated_' ~ loop.index] * 100 >= found.all_rows * 99 %}
            {{ return(name) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
