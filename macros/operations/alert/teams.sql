{# An Adaptive Card for a Teams webhook, which takes 28 KB. #}
{% macro _teams_alert(news) %}
    {{ return(hindsight._fitting_payload(hindsight._teams_message, news, max_entries=40, max_bytes=24000)) }}
{% endmacro %}


{% macro _teams_message(news, entries) %}
    {% set card = hindsight._teams_card(news, entries) %}
    {% set attachment = {'contentType': 'application/vnd.microsoft.card.adaptive', 'content': card} %}
    {{ return({'type': 'message', 'attachments': [attachment]}) }}
{% endmacro %}


{% macro _teams_card(news, entries) %}
    {% set jobs = news.silent_jobs[:5] %}
    {% set mentions = [] %}
    {% for id in hindsight._mention_ids(news.owners_to_call, 'teams') %}
        {% set person = {'id': id, 'name': id} %}
        {% do mentions.append({'type': 'mention', 'text': '<at>' ~ id ~ '</at>', 'mentioned': person}) %}
    {% endfor %}

    {% set body = [hindsight._teams_text(hindsight._alert_title(news), {'weight': 'Bolder', 'size': 'Medium'})] %}
    {% if mentions %}
        {% do body.append({'type': 'TextBlock', 'wrap': true, 'text': mentions | map(attribute='text') | join(' ')}) %}
    {% endif %}
    {% for job in jobs %}
        {% set silence = hindsight._silence_text(job, hindsight._one_line(job.job_id, 150)) %}
        {% do body.append(hindsight._teams_text('Silent: ' ~ silence, {})) %}
    {% endfor %}
    {% for group in hindsight._by_owner(entries) %}
        {% set owner = hindsight._one_line(group[0].owner or 'No owner', 100) %}
        {% do body.append(dict(hindsight._teams_text(owner, {'weight': 'Bolder'}), separator=true)) %}
        {% for entry in group %}
            {% do body.extend(hindsight._teams_entry(entry)) %}
        {% endfor %}
    {% endfor %}

    {% set rest = hindsight._rest_text(news, entries, jobs) %}
    {% if rest %}
        {% do body.append(hindsight._teams_text(rest, {})) %}
    {% endif %}
    {% set actions = [] %}
    {% for url in hindsight._run_links(news)[:3] %}
        {% do actions.append({'type': 'Action.OpenUrl', 'title': 'Open the run', 'url': url}) %}
    {% endfor %}
    {{ return({
        'type': 'AdaptiveCard',
        'version': '1.4',
        'body': body,
        'actions': actions,
        'msteams': {'width': 'Full', 'entities': mentions},
    }) }}
{% endmacro %}


{% macro _teams_entry(entry) %}
    {% set colours = {'broke': 'Attention', 'late': 'Attention', 'worsened': 'Attention', 'recovered': 'Good'} %}
    {% set lines = hindsight._entry_lines(entry) %}
    {% set blocks = [hindsight._teams_text(lines[0], {'color': colours.get(entry.change, 'Warning')})] %}
    {% for line in lines[1:] %}
        {% do blocks.append(dict(hindsight._teams_text(line, {}), spacing='None')) %}
    {% endfor %}
    {{ return(blocks) }}
{% endmacro %}


{# A TextRun takes no Markdown. The zero-width spaces stop its date functions, mentions and addresses. #}
{% macro _teams_text(text, style) %}
    {% set safe = modules.re.sub('(?i)(<(?=/?at\\b)|\\{(?=\\{(?:DATE|TIME))|:(?=//))', '\\1\u200b', text) %}
    {{ return({'type': 'RichTextBlock', 'inlines': [dict(style, type='TextRun', text=safe)]}) }}
{% endmacro %}
