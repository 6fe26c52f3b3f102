{# The news among the states, as the JSON format shows it. #}
{% macro _news_items(states) %}
    {% set changed = states | selectattr('change') | list %}
    {% set items = [] %}
    {% for state, message in zip(changed, hindsight._safe_messages_of(changed)) %}
        {% set time = hindsight._iso_text(state.recorded_at) if state.recorded_at else none %}
        {% if state.change == 'silent' %}
            {% set job = {'job_id': state.job_id, 'last_recorded_at': time} %}
            {% do items.append(dict(job, change='silent', unique_id=state.unique_id)) %}
        {% else %}
            {% do items.append(hindsight._described_change(state, message, time)) %}
        {% endif %}
    {% endfor %}
    {{ return(items) }}
{% endmacro %}


{% macro _described_change(state, safe_message, time) %}
    {% set is_ending = state.change in ['recovered', 'downgraded'] %}
    {% set is_victim = state.concern == 'blocked' or (state.was_blocked and is_ending) %}
    {% set message = hindsight._victim_message(state) if is_victim
        else hindsight._change_message(state, safe_message) %}
    {{ return({
        'change': state.change,
        'unique_id': hindsight._node_id(state),
        'name': hindsight._display_name(state),
        'resource_type': state.resource_type,
        'status': state.status,
        'owner': state.get('owner'),
        'message': message,
        'next_step': state.next_step or (none if is_ending else hindsight._warning_step(state)),
        'run_id': state.get('run_id'),
        'run_url': state.get('run_url'),
        'recorded_at': time,
        'title': hindsight._change_title(state),
        'resolution': state.get('resolution', 'passed') if is_ending else none,
        'blocked_count': (state.blocked_count or 0) | int,
        'affected_exposures': (state.affected_exposures or '').split(',') | select | list,
        'max_loaded_at': hindsight._iso_text(state.max_loaded_at) if state.max_loaded_at else none,
        'age_seconds': hindsight._float_or_none(state.age_seconds),
        'observed_value': hindsight._float_or_none(state.observed_value),
        'expected_low': hindsight._float_or_none(state.expected_low),
        'expected_high': hindsight._float_or_none(state.expected_high),
        'mute_ended': state.mute_ended,
        'description': none if is_ending else hindsight._test_description(state),
        'failures': state.failures | int if state.failures else none,
        'previous_failures': state.previous_failures | int if state.previous_failures else none,
        'symptom_of': state.get('symptom_of'),
        'is_victim': is_victim,
        'blocked_by': state.blocked_by.split(',') if state.concern == 'blocked' else [],
        'affected_owners': (state.affected_owners or []) | unique | sort,
    }) }}
{% endmacro %}


{# "orders: volume" for a monitor, unless the user has named it. #}
{% macro _change_title(state) %}
    {% set measure = {'rows': 'size', 'duration': 'duration'}.get(state.resource_type) %}
    {% set subject = state.model_name or state.source_name %}
    {% if not measure and not (state.is_monitor and modules.re.match('hindsight_', state.name)) %}
        {{ return(hindsight._cause_name(state)) }}
    {% endif %}

    {% set watched = measure or state.generic_name.split('_')[0] | replace('null', 'nulls') %}
    {{ return(subject ~ ': ' ~ watched ~ (' in ' ~ state.column_name if state.column_name else '')) }}
{% endmacro %}


{% macro _test_description(state) %}
    {% set collection = {'test': 'nodes', 'unit_test': 'unit_tests'}.get(state.resource_type) %}
    {% set test = (graph.get(collection) or {}).get(hindsight._node_id(state)) if collection else none %}
    {{ return(hindsight._one_line(test.description, 1000) if test and test.description else none) }}
{% endmacro %}


{% macro _victim_message(state) %}
    {% set is_exposure = state.resource_type == 'exposure' %}
    {% set effect = 'The data may be late or wrong' if is_exposure else 'Not built' %}
    {% if not state.concern and state.resolution == 'cause_not_passed' %}
        {{ return('What failed upstream has not passed since, so the data may still be wrong.') }}
    {% elif not state.concern %}
        {{ return('The failure upstream is over.' if is_exposure else 'No longer blocked.') }}
    {% elif not state.cause %}
        {{ return(effect ~ ', because of a failure upstream.') }}
    {% endif %}

    {% set cause = state.cause %}
    {{ return([
        effect ~ ', because ' ~ hindsight._one_line(hindsight._change_title(cause), 120) ~ ' failed.',
        'That is for ' ~ hindsight._one_line(cause.owner, 60) ~ ' to fix.' if cause.owner else 'It has no owner.',
        'It is muted until ' ~ hindsight._minute_text(cause.muted_until) ~ '.' if cause.is_muted else none,
    ] | select | join(' ')) }}
{% endmacro %}


{# A monitor's recovery says what it now sees. #}
{% macro _change_message(row, safe_message) %}
    {% if row.resource_type == 'deadline' %}
        {{ return(row.message) }}
    {% elif row.change == 'recovered' and not row.is_monitor %}
        {{ return(none) }}
    {% elif row.max_loaded_at %}
        {{ return(hindsight._lateness_text(row)) }}
    {% endif %}
    {{ return(hindsight._reason_line(safe_message) if safe_message else none) }}
{% endmacro %}


{# Only a failure has a stored next step. #}
{% macro _warning_step(row) %}
    {% if row.resource_type in ['rows', 'duration'] %}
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
