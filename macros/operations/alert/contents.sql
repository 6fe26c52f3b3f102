{# What the formats have in common. #}

{# Most urgent first. #}
{% macro _change_kinds() %}
    {{ return(['broke', 'late', 'worsened', 'unusual', 'warned', 'reminder', 'downgraded', 'recovered']) }}
{% endmacro %}


{% macro _change_word(change) %}
    {% set victim_word = 'affected' if change.resource_type == 'exposure' else 'blocked' %}
    {% if change.change == 'reminder' %}
        {{ return('still ' ~ (victim_word if change.is_victim else 'broken')) }}
    {% endif %}
    {{ return(victim_word if change.is_victim and change.change == 'broke' else change.change) }}
{% endmacro %}


{% macro _headline(news) %}
    {% set counts = {} %}
    {% for change in hindsight._by_urgency(news.changes) %}
        {% set word = hindsight._change_word(change) %}
        {% do counts.update({word: counts.get(word, 0) + 1}) %}
    {% endfor %}

    {% set parts = [] %}
    {% for word, count in counts.items() %}
        {% do parts.append(hindsight._number_text(count) ~ ' ' ~ word) %}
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


{# Runs of entries that have the same owner. #}
{% macro _by_owner(entries) %}
    {% set groups = [] %}
    {% for entry in entries %}
        {% if loop.first or entry.owner | lower != entries[loop.index0 - 1].owner | lower %}
            {% do groups.append([]) %}
        {% endif %}
        {% do groups[-1].append(entry) %}
    {% endfor %}
    {{ return(groups) }}
{% endmacro %}


{% macro _alert_title(news) %}
    {% set place = hindsight._one_line(news.project_name ~ ' (' ~ news.environment ~ ')', 80) %}
    {{ return(place ~ ': ' ~ news.headline) }}
{% endmacro %}


{# The JSON of the message that the macro `write` makes. Entries are left out until it fits. #}
{% macro _fitting_payload(write, news, max_entries, max_bytes) %}
    {% for limit in range([max_entries, news.entries | length] | min, -1, -1) %}
        {% set payload = tojson(write(news, hindsight._most_urgent(news.entries, limit))) %}
        {% if hindsight._max_bytes(payload) <= max_bytes or limit == 0 %}
            {{ return(payload) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# At most `limit` entries, in their order. Where some must go, breakages go last. #}
{% macro _most_urgent(entries, limit) %}
    {{ return(entries | select('in', hindsight._by_urgency(entries)[:limit]) | list) }}
{% endmacro %}


{% macro _by_urgency(changes) %}
    {% set ranked = [] %}
    {% for kind in hindsight._change_kinds() %}
        {% do ranked.extend(changes | selectattr('change', 'equalto', kind) | list) %}
    {% endfor %}
    {{ return(ranked) }}
{% endmacro %}


{# The line for what a message has no room for, or none. #}
{% macro _rest_text(news, entries, jobs) %}
    {% set rest = news.entries | length - entries | length + news.silent_jobs | length - jobs | length %}
    {{ return('... and ' ~ hindsight._number_text(rest) ~ ' more.' if rest else none) }}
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
