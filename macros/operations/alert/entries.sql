{#
    What a reader sees: changes, each with those that stand `under` it. Symptoms stand under their cause, and victims
    under the first with the same words. Both only within one run, so that later news of a node stays later.
#}
{% macro _alert_entries(changes) %}
    {% set keys = [] %}
    {% for change in changes %}
        {% set subject = [change.owner, change.message] if change.is_victim else [change.unique_id] %}
        {% do keys.append(tojson([change.recorded_at, change.change] + subject)) %}
    {% endfor %}

    {% set entries = {} %}
    {% set symptoms = [] %}
    {% set is_key = dict(zip(keys, keys)) %}
    {% for change, key in zip(changes, keys) %}
        {% set cause_key = tojson([change.recorded_at, change.change, change.symptom_of or '']) %}
        {% if cause_key in is_key %}
            {% do symptoms.append((change, cause_key)) %}
        {% elif key in entries %}
            {% do entries[key].under.append(change) %}
        {% else %}
            {% do entries.update({key: dict(change, under=[])}) %}
        {% endif %}
    {% endfor %}
    {% for change, cause_key in symptoms %}
        {% do entries[cause_key].under.append(change) %}
    {% endfor %}
    {{ return(entries.values() | list) }}
{% endmacro %}


{% macro _change_label(change) %}
    {% if change.resolution == 'below_threshold' %}
        {{ return('Under its error threshold') }}
    {% elif change.resolution == 'now_usual' %}
        {{ return('The new usual') }}
    {% elif change.resolution == 'cause_not_passed' %}
        {{ return('No longer blocked') }}
    {% elif change.resource_type == 'deadline' and change.change == 'recovered' %}
        {{ return('Ready') }}
    {% elif change.resource_type == 'run' and change.change == 'broke' %}
        {{ return('Could not run') }}
    {% endif %}
    {{ return(hindsight._change_word(change) | capitalize) }}
{% endmacro %}


{# Here and below, `show` is the macro that writes each of users' texts. #}
{% macro _entry_title(entry, show) %}
    {{ return(hindsight._titles_text([entry] + (entry.under if entry.is_victim else []), show)) }}
{% endmacro %}


{% macro _titles_text(changes, show) %}
    {% set titles = [] %}
    {% for change in changes[:5] %}
        {% do titles.append(show(change.title, 150)) %}
    {% endfor %}
    {{ return(hindsight._list_text(titles + changes[5:], 5)) }}
{% endmacro %}


{% macro _entry_details(entry, show) %}
    {% set exposures = entry.affected_exposures %}
    {% set owners = hindsight._shown(entry.affected_owners or [], show) %}
    {% set symptoms = [] if entry.is_victim else entry.under %}
    {% set cause = hindsight._short_name(entry.symptom_of).split('.')[0] if entry.symptom_of else none %}
    {% set earlier = hindsight._number_text(entry.previous_failures) if entry.previous_failures else none %}
    {{ return([
        show(entry.description) if entry.description else none,
        hindsight._count_text(entry.failures, 'failure') ~ ', up from ' ~ earlier ~ '.' if earlier else none,
        'Its severity or limits were changed. It may not be fixed.' if entry.resolution == 'downgraded' else none,
        'Its mute has ended.' if entry.mute_ended else none,
        'Probably caused by ' ~ show(cause) ~ '.' if cause else none,
        'Probably also explains: ' ~ hindsight._titles_text(symptoms, show) if symptoms else none,
        'Blocks ' ~ hindsight._count_text(entry.blocked_count, 'node') ~ '.' if entry.blocked_count else none,
        'Affects: ' ~ hindsight._exposures_text(exposures, show) if exposures else none,
        'Also concerns: ' ~ hindsight._list_text(owners, 5) if owners else none,
        'Next: ' ~ show(entry.next_step, 1000) if entry.next_step else none,
    ] | select | list) }}
{% endmacro %}


{# For the formats that show users' text as plain text. #}
{% macro _entry_lines(entry) %}
    {% set heading = hindsight._change_label(entry) ~ ': ' ~ hindsight._entry_title(entry, hindsight._one_line) %}
    {{ return([heading, entry.message] | select | list + hindsight._entry_details(entry, hindsight._one_line)) }}
{% endmacro %}
