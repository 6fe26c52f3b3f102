{#
    dbt's messages without secrets or data values: one for each (message, status), in the same order.
    The recorder calls this, and so does every reader, because 0.1.0 stored messages as they came. A message that is
    safe already comes back unchanged. Only the recorder has `run_vars`, the --vars of the run that failed.
#}
{% macro _safe_messages(messages_with_status, run_vars=none) %}
    {% set rules = hindsight._error_patterns() %}
    {% do rules.update(masks=hindsight._setting('hindsight_store_messages') != 'full', run_vars=run_vars) %}
    {% set envelope = hindsight._traits().error_envelope %}
    {% set safe_bodies = {} %}
    {% set safe_messages = [] %}

    {% for message, status in messages_with_status %}
        {# Twice what is stored. No pattern has to read more, however long the message is. #}
        {% set text = (message or '')[:16000] %}
        {% set text = hindsight._without_envelope(text, envelope) if envelope and 'Error' in text else text %}
        {# Errors that differ only in the node's name, from the heading's fifth word on, are masked once. #}
        {% set heading_match = modules.re.match(rules['heading'], text) if ' Error' in text else none %}
        {% set heading = heading_match.group(0) if heading_match else '' %}
        {% set body = text[heading | length:] %}
        {% set key = status ~ heading.split(' ')[:4] | join ~ body %}
        {% if key not in safe_bodies %}
            {% do safe_bodies.update({key: hindsight._safe_body(heading, body, status, rules)}) %}
        {% endif %}
        {% do safe_messages.append(heading ~ safe_bodies[key] or none) %}
    {% endfor %}
    {{ return(safe_messages) }}
{% endmacro %}


{# The same for rows that have a message and a status. #}
{% macro _safe_messages_of(rows, run_vars=none) %}
    {% set messages = rows | map(attribute='message') | list %}
    {% set statuses = rows | map(attribute='status') | list %}
    {{ return(hindsight._safe_messages(zip(messages, statuses), run_vars)) }}
{% endmacro %}


{% macro _safe_body(heading, body, status, rules) %}
    {% set vars_dump = '(?s)Vars supplied to .*?(?=\\n *(?:> in macro |> called by |\\(in )|$)' %}
    {% set body = modules.re.sub(vars_dump, '[vars removed]', body) if 'Vars supplied' in body else body %}
    {% if not rules.masks %}
        {{ return(body) }}
    {% endif %}

    {% set body = hindsight._without_colours(body) %}
    {% if 'error' not in status and 'differs from expected' in body %}
        {# A unit test's diff keeps its line of column names. #}
        {% set column_lines = modules.re.findall('(?m)^@@[^\\r\\n]*', body) %}
        {{ return((['actual differs from expected:'] + column_lines[:1] + ['[masked]']) | join('\n')) }}
    {% endif %}

    {% set message = heading ~ body %}
    {% set can_quote_data = modules.re.search(rules.database ~ '|' ~ rules.python, message) %}
    {% if not can_quote_data and ('error' not in status or modules.re.search(rules.type_guard, body)) %}
        {# The guard quotes no value, but the reason why its backup failed can. #}
        {{ return(modules.re.sub('(warehouse said: ).*', '\\1[masked]', body) if ' said: ' in body else body) }}
    {% endif %}

    {% set body = hindsight._mask_vars(body, rules) if rules.run_vars else body %}
    {# The package's own errors quote only settings. #}
    {% if not can_quote_data and modules.re.search(rules.own, body) %}
        {{ return(body) }}
    {% endif %}

    {% if 'wordings' not in rules %}
        {% do rules.update(wordings=hindsight._error_wordings()) %}
    {% endif %}
    {% set is_jinja = not can_quote_data and 'Compilation Error' in message %}
    {% set body = modules.re.sub(rules.wordings.unknown_opening, '\\1[masked]', body) if is_jinja else body %}
    {{ return(hindsight._mask_values(body, rules.wordings)) }}
{% endmacro %}
