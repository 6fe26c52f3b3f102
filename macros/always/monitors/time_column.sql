{# Which column tells a row's time, and how it is read. #}

{#
    The monitor, with `timestamp_column` as SQL for a date or a timestamp, or none. `stored_time` has the `column` that
    filters compare, and its `format`. Without one, `missing_default` is a default that the table lacks. If the column
    cannot be read, `unreadable` is a reading that says why. The caller may have the `columns` of _table_columns.
#}
{% macro _with_time_column(monitor, table, columns=none) %}
    {% set subject = monitor.subject %}
    {% set may_have_one = monitor.timestamp_column or hindsight._node_setting('hindsight_timestamp_column', subject) %}
    {% set columns = columns or (hindsight._table_columns(table) if may_have_one else {}) %}
    {% set default = hindsight._default_time_column(subject, columns, with_dbts=monitor.kind == 'all') %}
    {% set wanted = monitor.timestamp_column or default.name or default.missing %}
    {% set monitor = dict(monitor, scope='scope_' ~ local_md5(monitor.where ~ ' ' ~ (wanted or ''))[:8]) %}

    {# A table that never had the default is watched whole. One that has lost it would no longer be seen to stall. #}
    {% set is_missing = wanted and not monitor.timestamp_column and not default.name %}
    {% set last = hindsight._last_verdict(monitor) if is_missing else none %}
    {% set name = none if is_missing and not (last and last.memory.get('scope') == monitor.scope) else wanted %}
    {% do monitor.update(
        timestamp_column=name,
        missing_default=default.missing,
        scope='scope_' ~ local_md5(monitor.where ~ ' ' ~ (name or ''))[:8],
        is_load_time=name and (name == subject.loaded_at_field or hindsight._names_load_time(name))
    ) %}
    {% do hindsight._check_monitor_needs(monitor) %}
    {% for key in ['timestamp_column', 'count_column', 'column_name'] if monitor[key] %}
        {% set declared = (subject.columns or {}).get(monitor[key]) or {} %}
        {% do monitor.update({key: hindsight._quote(monitor[key])}) if declared.get('quote') %}
    {% endfor %}

    {% set stored_name = hindsight._stored_column(name, columns) if name else none %}
    {% set column = hindsight._quote(stored_name) if stored_name else monitor.timestamp_column %}
    {% if name and hindsight._lacks_column(name, columns) %}
        {% set message = 'it has no column ' ~ name ~ '; give timestamp_column the one that tells the time of a row' %}
        {{ return(dict(monitor, unreadable={'message': message, 'is_unusual': true})) }}
    {% elif not stored_name or modules.re.match('date|timestamp', columns[stored_name]) %}
        {{ return(dict(monitor, timestamp_column=column, stored_time={'column': column})) }}
    {% endif %}
    {{ return(dict(monitor, **hindsight._converted_time(column, columns[stored_name], table))) }}
{% endmacro %}


{# One default serves many tables. This has the `name` of the first that the table has, or one that is `missing`. #}
{% macro _default_time_column(node, columns, with_dbts) %}
    {% set of_dbt = [node.config.event_time, node.loaded_at_field] if with_dbts else [] %}
    {% set names = ([hindsight._node_setting('hindsight_timestamp_column', node)] + of_dbt) | select | list %}
    {% for name in names if not hindsight._lacks_column(name, columns) %}
        {{ return({'name': name, 'missing': none}) }}
    {% endfor %}
    {{ return({'name': none, 'missing': names | first or none}) }}
{% endmacro %}


{# Only a plain name can be looked up, and only if the columns are known. #}
{% macro _lacks_column(name, columns) %}
    {% set is_plain = modules.re.match('^\\w+$', name) and name | lower not in hindsight._traits().hidden_columns %}
    {{ return(columns and is_plain and not hindsight._stored_column(name, columns)) }}
{% endmacro %}


{% macro _names_load_time(name) %}
    {{ return(modules.re.search('(?i)(?<![a-z])(load|sync|ingest|insert|import|extract|emit|etl)', name) is not none) }}
{% endmacro %}


{# The column's name as the table has it, or none. #}
{% macro _stored_column(name, columns) %}
    {% set bare = modules.re.sub('^["`]|["`]$', '', name) %}
    {% for stored in columns if stored == bare or (stored | lower == bare | lower and bare not in columns) %}
        {{ return(stored) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# For a column of text or numbers, by a few of its values. A format is read only if it can have no other meaning. #}
{% macro _converted_time(column, type, table) %}
    {% set is_text = modules.re.search('char|text|string', type) is not none %}
    {% set sample = 'select ' ~ column ~ ' as stored from ' ~ table ~ ' where ' ~ column ~ ' is not null limit 200' %}
    {% set values = [] %}
    {% for row in hindsight._query(sample) %}
        {% set text = modules.re.sub('^(-?\\d+)\\.\\d*$', '\\1', row.stored | string) %}
        {% do values.append(text) if text not in ['', '0', '-1'] %}
    {% endfor %}

    {% set readers = hindsight._time_readers(column) %}
    {% for reader in readers if is_text or not reader.format.startswith('%Y-') %}
        {% if modules.re.match('^(?:(?:' ~ reader.pattern ~ ');)*$', (values + ['']) | join(';')) %}
            {% set stored_time = {'column': column, 'format': reader.format, 'is_text': is_text} %}
            {{ return({'timestamp_column': reader.sql, 'stored_time': stored_time}) }}
        {% endif %}
    {% endfor %}

    {# A value may be private, so only its shape is shown. #}
    {% set any_format = '^(?:' ~ readers | map(attribute='pattern') | join('|') ~ ')$' %}
    {% set odd = [] %}
    {% for value in values if not modules.re.match(any_format, value) %}
        {% do odd.append(value) %}
    {% endfor %}
    {% set shape = modules.re.sub('[^\\W\\d]', 'x', modules.re.sub('\\d', '9', (odd + values)[0][:30])) %}
    {% set separator = modules.re.findall('^99?([./-])99?[./-]9999', shape) | first %}
    {% set text = column if is_text else 'cast(' ~ column ~ ' as ' ~ hindsight._column_types().text ~ ')' %}
    {% if separator %}
        {% set meaning = 'the day first' %}
        {% set cast = hindsight._traits().day_first_date | replace('/', separator) %}
    {% else %}
        {% set meaning = 'those that begin with yyyy-mm-dd' %}
        {% set cast = "cast(case when # like '____-__-__' then # end as date)" %}
    {% endif %}
    {% set message = 'cannot read ' ~ column ~ ' as a time: its values, such as ' ~ shape
        ~ ', have no one clear format. Write the cast, as for ' ~ meaning ~ ': timestamp_column: '
        ~ cast | replace('#', 'substr(' ~ text ~ ', 1, 10)') %}
    {{ return({'unreadable': {'message': message, 'is_unusual': true}}) }}
{% endmacro %}


{# Each has the `pattern` of its values, the `sql` for their time, and their `format`, in which %s is epoch seconds. #}
{% macro _time_readers(column) %}
    {% set dateadd = hindsight._functions().dateadd %}
    {% set types = hindsight._column_types() %}
    {% set day = '\\d{4}-\\d\\d-\\d\\d' %}
    {% set time = '[T ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?' %}
    {% set spaced = 'replace(' ~ column ~ ", 'T', ' ')" %}
    {% set digits = 'substr(cast(' ~ column ~ ' as ' ~ types.text ~ '), ' %}
    {% set dashed = [digits ~ '1, 4)', digits ~ '5, 2)', digits ~ '7, 2)'] | join(" || '-' || ") %}
    {% set readers = [
        {'pattern': day, 'sql': 'cast(' ~ column ~ ' as date)', 'format': '%Y-%m-%d'},
        {
            'pattern': day ~ '(?:' ~ time ~ '(?:Z| UTC)?)?',
            'sql': 'cast(substr(' ~ spaced ~ ', 1, 19) as ' ~ types.timestamp ~ ')',
            'format': '%Y-%m-%d',
        },
        {
            'pattern': day ~ '[T ]\\d\\d:\\d\\d',
            'sql': 'cast(' ~ spaced ~ " || ':00' as " ~ types.timestamp ~ ')',
            'format': '%Y-%m-%d',
        },
        {
            'pattern': day ~ time ~ '(?:Z|[+-]\\d\\d(?::?\\d\\d)?)',
            'sql': 'cast(' ~ spaced ~ ' as ' ~ hindsight._traits().zoned_timestamp ~ ')',
            'format': '%Y-%m-%d',
        },
        {
            'pattern': '(?:19|20|99)\\d\\d(?:0[1-9]|1[0-2])[0-3]\\d',
            'sql': 'cast(' ~ dashed ~ ' as date)',
            'format': '%Y%m%d',
        },
    ] %}

    {# Seconds and their fractions up to 2033. Later ones would look like yyyymmddhh. #}
    {% for zeros in ['', '000', '000000', '000000000'] %}
        {% set seconds = 'floor(cast(' ~ column ~ ' as ' ~ types.float ~ ') / 1' ~ zeros ~ ')' %}
        {% set start = hindsight._time_literal('1970-01-01 00:00:00') %}
        {% do readers.append({
            'pattern': '(?:1\\d|[3-9])\\d{' ~ (8 + zeros | length) ~ '}',
            'sql': dateadd('second', 'cast(' ~ seconds ~ ' as ' ~ types.integer ~ ')', start) | trim,
            'format': '%s' ~ zeros,
        }) %}
    {% endfor %}
    {{ return(readers) }}
{% endmacro %}


{# A filter that prunes partitions. It has days to spare, since the warehouse reads its dates in a zone of its own. #}
{% macro _roughly_between(monitor, start, end) %}
    {% set stored = monitor.stored_time %}
    {% set bounds = [] %}
    {% for seconds in [start - 2 * 86400, end + 3 * 86400] %}
        {% set format = (stored.format or '%Y-%m-%d') | replace('%s', seconds | string) %}
        {% set text = hindsight._format_seconds(seconds, format) %}
        {% if not stored.format %}
            {% do bounds.append(hindsight._warehouse('date_literal')(text)) %}
        {% else %}
            {% do bounds.append("'" ~ text ~ "'" if stored.is_text else text) %}
        {% endif %}
    {% endfor %}
    {{ return('(' ~ stored.column ~ ') >= ' ~ bounds[0] ~ ' and (' ~ stored.column ~ ') < ' ~ bounds[1]) }}
{% endmacro %}


{# SQL for a column's time on the zone's clock. A date is the same day in every zone. #}
{% macro _local_seconds(column, offsets) %}
    {% set seconds = hindsight._warehouse('epoch_seconds')(column) %}
    {% if not offsets | selectattr('offset') | list %}
        {{ return(seconds) }}
    {% endif %}

    {% set cases = ['when ' ~ hindsight._warehouse('is_date')(column) ~ ' then 0'] %}
    {% for change in offsets[1:] | reverse %}
        {% do cases.append('when ' ~ seconds ~ ' >= ' ~ change.since ~ ' then ' ~ change.offset) %}
    {% endfor %}
    {{ return('(' ~ seconds ~ ' + case ' ~ cases | join(' ') ~ ' else ' ~ offsets[0].offset ~ ' end)') }}
{% endmacro %}
