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
    {% set may_be_bettered = not default or default == node.loaded_at_field %}
    {% set candidates = hindsight._time_candidates(table, columns) if may_be_bettered else [] %}
    {% set column = hindsight._first_steady_column(table, candidates) if candidates else none %}
    {% if column and column | lower != (default or '') | lower %}
        {{ return({'column': column}) }}
    {% elif default %}
        {{ return({'note': 'by ' ~ hindsight._one_line(default)}) }}
    {% elif not exists %}
        {{ return({'note': 'not in the warehouse, so its columns are not known', 'is_absent': true}) }}
    {% endif %}
    {{ return({'note': 'the whole table, as no column tells when its rows came'}) }}
{% endmacro %}


{#
    The columns that hold times, best first, each with its `name` and what _converted_time gives. A time that is
    rewritten, or lies ahead, would move rows between days.
#}
{% macro _time_candidates(table, columns) %}
    {% set unsteady = 'updat|modif|chang|edit|last|latest|recent|delet|cancel|clos|expir|birth'
        ~ '|(^|_)(due|end|to|until)(_|$)' %}
    {% set ranks = [[], [], []] %}
    {% for name, type in columns.items() if not modules.re.search(unsteady, name | lower) %}
        {% set column = hindsight._quote(name) %}
        {% set is_load_time = hindsight._names_load_time(name) %}
        {% set is_beginning = modules.re.search('creat|occur|happen|event|order|placed', name | lower) %}
        {% set rank = ranks[0 if is_beginning else 2 if is_load_time else 1] %}
        {% set sounds_like_time = is_load_time or modules.re.search('(_at|_on|_ts|date|time|stamp)$', name | lower) %}
        {% if modules.re.match('date|timestamp', type) %}
            {% do rank.append({'name': name, 'timestamp_column': column, 'stored_time': {'column': column}}) %}
        {% elif sounds_like_time and modules.re.match('(var)?char|text|string|(big)?int|num|decimal', type) %}
            {% do rank.append(dict(hindsight._converted_time(column, type, table), name=name)) %}
        {% endif %}
    {% endfor %}
    {{ return((ranks[0] + ranks[1] + ranks[2]) | rejectattr('unreadable') | list) }}
{% endmacro %}


{# The name of the first that nearly all rows have, that is not in the future, and that has several recent days. #}
{% macro _first_steady_column(table, candidates) %}
    {% set now = hindsight._seconds_of(hindsight._clock()) %}
    {% set figures = [] %}
    {% for time in candidates %}
        {% set is_recent = hindsight._roughly_between(time, now - hindsight._period_rule('day').past * 86400, now) %}
        {% set is_ahead = hindsight._roughly_between(time, now + 4 * 86400, now + 3650 * 86400) %}
        {% set day = hindsight._warehouse('epoch_days')(time.timestamp_column) %}
        {% do figures.extend([
            'count(' ~ time.stored_time.column ~ ') - count(case when ' ~ is_ahead ~ ' then 1 end) as dated_'
                ~ loop.index,
            'count(distinct case when ' ~ is_recent ~ ' then ' ~ day ~ ' end) as days_' ~ loop.index,
        ]) %}
    {% endfor %}

    {% set found = hindsight._query('select count(*) as all_rows, ' ~ figures | join(', ') ~ ' from ' ~ table)[0] %}
    {% for time in candidates %}
        {% if found['days_' ~ loop.index] >= 3 and found['dated_' ~ loop.index] * 100 >= found.all_rows * 99 %}
            {{ return(time.name) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
