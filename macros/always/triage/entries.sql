{#
    The entries of a summary: the one that blocked most first, and muted ones last.
    Each has `causes` with the same error, and the `symptoms` that they explain. Causes get their `reason` lines here.
#}
{% macro _entries(rows, time) %}
    {% set by_name = rows | selectattr('category') | sort(attribute='unique_id') %}
    {% set causes = by_name | sort(attribute='blocked_count', reverse=true) | list %}
    {% for cause in causes | selectattr('muted_until') %}
        {% do cause.update({'is_muted': hindsight._is_muted(cause, time)}) %}
    {% endfor %}
    {% set unexplained = causes | rejectattr('symptom_of') | list %}
    {% set roots = unexplained | rejectattr('is_muted') | list + unexplained | selectattr('is_muted') | list %}
    {% do hindsight._add_reasons(roots) %}

    {% set own_entry = ['test_failure', 'unit_test_failure', 'stale_source', 'type_drift'] %}
    {% set entries = {} %}
    {% set entry_of = {} %}
    {% for cause in roots %}
        {% set is_comparable = cause['reason'] and cause['category'] not in own_entry %}
        {% set error = [cause['category'], cause.get('production_status'), cause.get('is_muted')] + cause['reason'] %}
        {% set key = error | join('\n') if is_comparable else cause['unique_id'] %}
        {% set entry = entries.setdefault(key, {'causes': [], 'symptoms': []}) %}
        {% do entry['causes'].append(cause) %}
        {% do entry_of.update({cause['unique_id']: entry}) %}
    {% endfor %}
    {% for cause in causes | selectattr('symptom_of') %}
        {% do entry_of[cause['symptom_of']]['symptoms'].append(cause) %}
    {% endfor %}
    {{ return(entries.values() | list) }}
{% endmacro %}


{% macro _add_reasons(causes) %}
    {% set heading = hindsight._error_patterns().heading %}
    {% set reasons = {'': [], 'ERROR': [], 'PARTIAL SUCCESS': []} %}
    {% for cause in causes %}
        {% set message = cause['message'] %}
        {% set body = modules.re.sub('^' ~ heading ~ '|\\n *compiled [Cc]ode at .*', '', message or '') %}
        {% if body not in reasons %}
            {% set first = hindsight._reason_line(message) %}
            {% do reasons.update({body: [first] + hindsight._answer_lines(message) | reject('in', first) | list}) %}
        {% endif %}
        {% set lateness = hindsight._lateness_text(cause) if cause.get('max_loaded_at') else none %}
        {% do cause.update({'reason': [lateness] if lateness else reasons[body][:3]}) %}
    {% endfor %}
{% endmacro %}


{# How many nodes an entry's failures blocked. One that several of them blocked counts once. #}
{% macro _entry_blocked_count(entry, rows) %}
    {% set causes = entry.causes + entry.symptoms %}
    {% set counts = causes | map(attribute='blocked_count') | map('int') | list %}
    {% set unique_ids = dict(zip(causes | map(attribute='unique_id') | list, counts)) %}
    {% set shared = namespace(count=0) %}
    {% for blocked_by, skips in (rows | selectattr('blocked_by') | groupby('blocked_by') if causes[1:] else []) %}
        {% if blocked_by.split(',') | select('in', unique_ids) | list %}
            {% set shared.count = shared.count + skips | length %}
        {% endif %}
    {% endfor %}
    {{ return((counts + [shared.count]) | max) }}
{% endmacro %}
