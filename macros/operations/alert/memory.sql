{#
    A channel's memory: its `version` (0 if it has none), when that was written, and the `first_pending` version.
    Also three queries: `calls` for the calls that counted, `rows` for what it holds of the nodes, and `copies`, which
    adds the results that a latest-only environment left. history/alert_memory.sql has the format.
#}
{% macro _open_memory(history, channel) %}
    {% set table = hindsight._memory_table(history.table) %}
    {% set stored_columns = hindsight._inspect_table(table).columns %}
    {% set memory = {'table': table, 'environment': history.environment, 'channel': channel, 'version': 0} %}
    {% if stored_columns and not hindsight._may('select', table) %}
        {% do hindsight._fail_on_closed_memory(table) %}
    {% endif %}

    {% set types = hindsight._column_types() %}
    {% set columns = [] %}
    {% for name, kind in hindsight._memory_columns().items() %}
        {% do columns.append(name if name in stored_columns else 'cast(null as ' ~ types[kind] ~ ') as ' ~ name) %}
    {% endfor %}
    {% set select = 'select ' ~ columns | join(', ') %}
    {% if not stored_columns %}
        {{ return(dict(memory, exists=false, rows=select ~ ' from (select 1 as one) as nothing where false')) }}
    {% endif %}

    {% set calls = select ~ ' from ' ~ table ~ ' where ' ~ hindsight._in_channel(memory)
        ~ ' and unique_id is null and winner = call_id' %}
    {% set sql %}
        select version, call_id, called_at, told_by, min(case when is_pending then version end) over () as first_pending
        from ({{ calls }}) as calls
        order by version desc
        limit 1
    {% endset %}
    {% set last_call = hindsight._query(sql) | first or {'version': 0, 'call_id': ''} %}
    {% set of_nodes = ' from ' ~ table ~ ' where ' ~ hindsight._in_environment(history.environment)
        ~ ' and unique_id is not null' %}
    {% set is_current = 'call_id = ' ~ hindsight._text_literal(last_call.call_id) %}
    {{ return(dict(
        memory,
        exists=true,
        version=last_call.version | int,
        called_at=hindsight._time_text(last_call.get('called_at')),
        is_of_0_2=last_call.version and not last_call.told_by,
        first_pending=last_call.get('first_pending'),
        calls=calls,
        rows=select ~ of_nodes ~ ' and ' ~ is_current,
        copies=select ~ of_nodes ~ ' and (channel is null or ' ~ is_current ~ ')'
    )) }}
{% endmacro %}


{% macro _in_channel(memory) -%}
    {{ hindsight._in_environment(memory.environment) }} and channel = {{ hindsight._text_literal(memory.channel) }}
{%- endmacro %}


{# Writes the channel's next version, with its news. Returns the call's id, or none if another call was first. #}
{% macro _remember(memory, rows, news) %}
    {% set catalog_entry = hindsight._writable_memory(memory.table) %}
    {% if not catalog_entry %}
        {% do hindsight._fail_on_closed_memory(memory.table) %}
    {% endif %}

    {% set version = memory.version + 1 %}
    {% set call_id = invocation_id ~ ' ' ~ version %}
    {% set facts = {
        'project_name': hindsight._project(),
        'environment': memory.environment,
        'channel': memory.channel,
        'version': version,
        'call_id': call_id,
        'told_by': hindsight._teller(),
    } %}
    {% set destination = {
        'table': memory.table,
        'catalog_entry': catalog_entry,
        'kinds': hindsight._memory_columns(),
        'computed': {'called_at': hindsight._days_ago(0)},
    } %}
    {% set stored = [{'unique_id': none}] + hindsight._news_rows(news) + hindsight._memory_rows(rows) %}
    {% do hindsight._commit(hindsight._insert_statements(destination, facts, stored)) %}
    {% do hindsight._commit(hindsight._claim_statements(memory, version, call_id)) %}

    {% set is_won = 'call_id = ' ~ hindsight._text_literal(call_id) ~ ' and winner = call_id' %}
    {% set won = hindsight._query('select count(*) as won from ' ~ memory.table ~ ' where ' ~ is_won)[0].won %}
    {{ return(call_id if won else none) }}
{% endmacro %}


{#
    Each call inserts before it claims, and a claim updates the rivals' rows too. So of two claims, one sees the other
    or conflicts with it. Old versions go after a day, when no call can still be reading them.
#}
{% macro _claim_statements(memory, version, call_id) %}
    {% set in_channel = ' where ' ~ hindsight._in_channel(memory) %}
    {% set rivals = 'select 1 from ' ~ memory.table ~ in_channel
        ~ ' and winner is not null and version >= ' ~ version %}
    {% set winner = hindsight._text_literal(call_id) %}
    {{ return(hindsight._begin_ddl(memory.table, false) + [
        'update ' ~ memory.table ~ ' set winner = ' ~ winner
            ~ ', is_pending = (call_id = ' ~ winner ~ ' and news is not null)' ~ in_channel
            ~ ' and version = ' ~ version ~ ' and unique_id is null and not exists (' ~ rivals ~ ')',
        'delete from ' ~ memory.table ~ in_channel ~ ' and not coalesce(is_pending, false)'
            ~ ' and version < ' ~ memory.version ~ ' and called_at < ' ~ hindsight._days_ago(1),
    ]) }}
{% endmacro %}


{# The rows of the nodes that the channel may yet need to hear of. #}
{% macro _memory_rows(rows) %}
    {% set kinds = hindsight._memory_columns() %}
    {% set names = (hindsight._told_columns() + hindsight._remembered_columns())
        | reject('in', ['project_name', 'environment', 'was_muted']) | list %}
    {% set stored = [] %}
    {% for row in rows if row.told or row.status not in ['pass', 'success'] %}
        {% set values = {'was_muted': true if row.is_muted else none} %}
        {% for name in names if row.get(name) is not none %}
            {% set text = hindsight._time_text(row[name]) if kinds[name] == 'timestamp' else row[name] | string %}
            {% do values.update({name: text | lower if kinds[name] == 'boolean' else text}) %}
        {% endfor %}
        {% do stored.append(values) %}
    {% endfor %}
    {{ return(stored) }}
{% endmacro %}


{% macro _fail_on_closed_memory(table) %}
    {% do hindsight._fail(
        'alert remembers what it has told in ' ~ table ~ ', and this role may not write that table. Nothing was told.'
        ~ " Call alert once as the schema's owner, then grant this role select, insert, update and delete on the table."
        ~ ' Or pass run_id or since, which remember nothing.'
    ) %}
{% endmacro %}
