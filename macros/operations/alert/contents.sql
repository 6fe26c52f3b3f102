{# What the formats have in common. #}

{# Most urgent first. #}
{% macro _change_kinds() %}
    {{ return(['broke', 'unusual', 'warned', 'downgraded', 'recovered']) }}
{% endmacro %}


{% macro _headline(news) %}
    {% set kinds = news.changes | map(attribute='change') | list %}
    {% set parts = [] %}
    {% for kind in hindsight._change_kinds() if kind in kinds %}
        {% do parts.append(hindsight._number_text(kinds.count(kind)) ~ ' ' ~ kind) %}
    {% endfor %}
    {% if news.silent_jobs %}
        {% do parts.append(hindsight._count_text(news.silent_jobs | length, 'silent job')) %}
    {% endif %}
    {{ return(parts | join(', ')) }}
{% endmacro %}


{# `name` is the job's id, as the format must write it. #}
{% macro _silence_text(job, name) %}
    {% set when = 'since ' ~ hindsight._minute_text(job.last_recorded_at) if job.last_recorded_at else 'yet' %}
    {{ return((name if job.job_id else 'dbt') ~ ' has recorded nothing ' ~ when ~ '.') }}
{% endmacro %}


{% macro _change_label(change) %}
    {% if change.resolution == 'below_threshold' %}
        {{ return('Under its error threshold') }}
    {% elif change.resource_type == 'run' and change.change == 'broke' %}
        {{ return('Could not run') }}
    {% endif %}
    {{ return(change.change | capitalize) }}
{% endmacro %}


{# What a change blocks and affects, and the next step. `show` is the macro that writes each of users' texts. #}
{% macro _change_details(change, show) %}
    {% set exposures = change.affected_exposures %}
    {% set is_downgrade = change.resolution == 'downgraded' %}
    {{ return([
        'Its severity or limits were changed. It may not be fixed.' if is_downgrade else none,
        'Its mute has ended.' if change.mute_ended else none,
        'Blocks ' ~ hindsight._count_text(change.blocked_count, 'node') ~ '.' if change.blocked_count else none,
        'Affects: ' ~ hindsight._exposures_text(exposures, show) if exposures else none,
        'Next: ' ~ show(change.next_step, 1000) if change.next_step else none,
    ] | select | list) }}
{% endmacro %}


{# Runs of changes that have the same owner. #}
{% macro _by_owner(changes) %}
    {% set groups = [] %}
    {% for change in changes %}
        {% if loop.first or change.owner != changes[loop.index0 - 1].owner %}
            {% do groups.append([]) %}
        {% endif %}
        {% do groups[-1].append(change) %}
    {% endfor %}
    {{ return(groups) }}
{% endmacro %}


{% macro _alert_title(news) %}
    {% set place = hindsight._one_line(news.project_name ~ ' (' ~ news.environment ~ ')', 80) %}
    {{ return(place ~ ': ' ~ hindsight._headline(news)) }}
{% endmacro %}


{# For the chats, which get users' text as plain text. #}
{% macro _change_lines(change) %}
    {% set heading = hindsight._change_label(change) ~ ': ' ~ hindsight._one_line(change.title, 150) %}
    {{ return([heading, change.message] | select | list + hindsight._change_details(change, hindsight._one_line)) }}
{% endmacro %}


{# The JSON of the message that the macro `write` makes. Changes are left out until it fits. #}
{% macro _fitting_payload(write, news, max_changes, max_bytes) %}
    {% for limit in range([max_changes, news.changes | length] | min, -1, -1) %}
        {% set payload = tojson(write(news, hindsight._most_urgent(news.changes, limit))) %}
        {% if hindsight._max_bytes(payload) <= max_bytes or limit == 0 %}
            {{ return(payload) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# At most `limit` changes, in their order. Where some must go, breakages go last. #}
{% macro _most_urgent(changes, limit) %}
    {% set ranked = [] %}
    {% for kind in hindsight._change_kinds() %}
        {% do ranked.extend(changes | selectattr('change', 'equalto', kind) | list) %}
    {% endfor %}
    {{ return(changes | select('in', ranked[:limit]) | list) }}
{% endmacro %}


{% macro _run_links(news) %}
    {% set urls = [] %}
    {% for url in news.changes | map(attribute='run_url') | select | unique(case_sensitive=true) %}
        {% if modules.re.match('^https?://[^\\s<>|\\\\]{1,500}$', url) %}
            {% do urls.append(url) %}
        {% endif %}
    {% endfor %}
    {{ return(urls) }}
{% endmacro %}
