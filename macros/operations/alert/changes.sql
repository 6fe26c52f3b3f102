{# What there is to tell when a node goes from the trouble `told` to that of `row`, or none. #}
{% macro _change_kind(told, row, include_warnings) %}
    {% if row.trouble == told %}
        {{ return(none) }}
    {% elif row.trouble == 'broken' %}
        {{ return('broke') }}
    {% elif told == 'broken' %}
        {{ return('recovered' if row.resolution == 'passed' else 'downgraded') }}
    {% elif row.trouble == 'unusual' %}
        {{ return('unusual') }}
    {% elif row.trouble == 'warning' %}
        {{ return('warned' if include_warnings else none) }}
    {% endif %}
    {{ return('recovered' if include_warnings or told == 'unusual' else none) }}
{% endmacro %}


{# The changes as the JSON format shows them. Each row has its `change`. #}
{% macro _described_changes(rows) %}
    {% set changes = [] %}
    {% for row, message in zip(rows, hindsight._safe_messages_of(rows)) %}
        {% set is_trouble = row.change not in ['recovered', 'downgraded'] %}
        {% do changes.append({
            'change': row.change,
            'unique_id': row.unique_id.split('.', 2)[2] if hindsight._is_event(row) else row.unique_id,
            'name': hindsight._display_name(row),
            'resource_type': row.resource_type,
            'status': row.status,
            'owner': row.owner,
            'message': hindsight._change_message(row, message),
            'next_step': row.next_step or (hindsight._warning_step(row) if is_trouble else none),
            'run_id': row.run_id,
            'run_url': row.run_url,
            'recorded_at': hindsight._iso_text(row.recorded_at),
            'title': ('size of ' if row.resource_type == 'rows' else '') ~ hindsight._cause_name(row),
            'resolution': none if is_trouble else row.resolution,
            'blocked_count': (row.blocked_count or 0) | int,
            'affected_exposures': (row.affected_exposures or '').split(',') | select | list,
            'max_loaded_at': hindsight._iso_text(row.max_loaded_at) if row.max_loaded_at else none,
            'age_seconds': hindsight._float_or_none(row.age_seconds),
            'observed_value': hindsight._float_or_none(row.observed_value),
            'expected_low': hindsight._float_or_none(row.expected_low),
            'expected_high': hindsight._float_or_none(row.expected_high),
            'mute_ended': true if row.was_muted and is_trouble else false,
        }) %}
    {% endfor %}
    {{ return(changes) }}
{% endmacro %}


{# A monitor's recovery says what it now sees. #}
{% macro _change_message(row, safe_message) %}
    {% if row.change == 'recovered' and not row.is_monitor %}
        {{ return(none) }}
    {% elif row.resource_type == 'rows' %}
        {{ return(hindsight._table_size_text({'last_rows': row.observed_value, 'typical_rows': row.expected_low})) }}
    {% elif row.max_loaded_at %}
        {{ return(hindsight._lateness_text(row)) }}
    {% endif %}
    {{ return(hindsight._reason_line(safe_message) if safe_message else none) }}
{% endmacro %}


{# Only a failure has a stored next step. #}
{% macro _warning_step(row) %}
    {% if row.resource_type == 'rows' %}
        {{ return('Check what ' ~ row.model_name ~ ' reads, and whether its SQL has changed.') }}
    {% elif hindsight._is_event(row) %}
        {{ return('Check what reads ' ~ (row.model_name or row.source_name) ~ '.') }}
    {% elif row.resource_type != 'test' %}
        {{ return(none) }}
    {% endif %}
    {% set options = '--target ' ~ hindsight._shell_word(target.name) %}
    {{ return('See the rows: ' ~ hindsight._inspect_command(row, {'test_names': [], 'options': options})) }}
{% endmacro %}


{% macro _float_or_none(number) %}
    {{ return(number | float if number is number else none) }}
{% endmacro %}
