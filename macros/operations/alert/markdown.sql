{# Users' text goes only into code spans, where Markdown makes no links, mentions or HTML. #}
{% macro _markdown_alert(news) %}
    {% set changes = hindsight._most_urgent(news.changes, 400) %}
    {% set place = hindsight._code_span(news.project_name) ~ ' in ' ~ hindsight._code_span(news.environment) %}
    {% set lines = ['## ' ~ place ~ ': ' ~ hindsight._headline(news), ''] %}

    {% for job in news.silent_jobs[:100] %}
        {% do lines.append('- **Silent:** ' ~ hindsight._silence_text(job, hindsight._code_span(job.job_id))) %}
    {% endfor %}
    {% for group in hindsight._by_owner(changes) %}
        {% set owner = hindsight._code_span(group[0].owner) if group[0].owner else 'No owner' %}
        {% do lines.append('\n### ' ~ owner ~ '\n') %}
        {% for change in group %}
            {% do lines.append(hindsight._markdown_change(change)) %}
        {% endfor %}
    {% endfor %}

    {% set rest = news.changes | length - changes | length %}
    {% if rest %}
        {% do lines.append('\n... and ' ~ hindsight._number_text(rest) ~ ' more.') %}
    {% endif %}
    {% for url in hindsight._run_links(news)[:10] %}
        {% do lines.append('\n[Open the run](<' ~ url ~ '>)') %}
    {% endfor %}
    {{ return(lines | join('\n') | replace('\n\n\n', '\n\n')) }}
{% endmacro %}


{% macro _markdown_change(change) %}
    {% set reason = ': ' ~ hindsight._code_span(change.message) if change.message else '' %}
    {% set heading = '- **' ~ hindsight._change_label(change) ~ ':** ' ~ hindsight._code_span(change.title) ~ reason %}
    {{ return(([heading] + hindsight._change_details(change, hindsight._code_span)) | join('\n  - ')) }}
{% endmacro %}
