{# Reading what dbt printed when it died. #}

{# The end of the last dbt command's output. A form feed stands for the time that starts each of dbt's messages. #}
{% macro _last_command_output(text) %}
    {% set lines = [] %}
    {% for line in hindsight._without_colours(text[-200000:] | replace('\r\n', '\n')).split('\n') %}
        {% set event = fromjson(line, none) if line[:1] == '{' else none %}
        {% do lines.append('\f' ~ event.info.msg if event is mapping and event.info else line) %}
    {% endfor %}
    {% set time = '(?m)^\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+ \\[[^\\n]{1,60}?\\]:)? {1,2}' %}
    {{ return(modules.re.sub(time, '\f', lines | join('\n')).split('Running with dbt=')[-1]) }}
{% endmacro %}


{# The `category`, `file_path`, `next_step` and `message` of a failed run. #}
{% macro _diagnose_log(output) %}
    {% set error = hindsight._error_in_log(output) %}
    {% set paths = modules.re.findall('[\\w./\\\\-]{1,300}\\.(?:sql|ya?ml|py|csv|md)\\b', error[:4000]) %}
    {% set near_line = modules.re.findall(' near line \\d{1,9}', error) | first or '' %}
    {% set place = paths[0] ~ near_line if paths else 'the file that the message names' %}
    {% set check = '. To check it: dbt parse --no-partial-parse' %}
    {% set diagnoses = [
        ('Found a cycle', 'dependency', 'Remove one ref from the models that the message lists.'),
        ('depends on a (node|source) named', 'dependency', 'Correct the ref or source in ' ~ place ~ check),
        ('dbt deps|packages\\.yml', 'dependency', 'Check packages.yml, then: dbt deps'),
        ('[Pp]rofile|Credentials', 'runtime', "Check the job's profile and target: dbt debug"),
        ('Database Error|[Cc]ould not connect|connection to server', 'database', 'Check the connection: dbt debug'),
        ('(Parsing|Compilation) Error|Syntax error|Error reading|\\[error\\]', 'compilation', 'Fix ' ~ place ~ check),
        ('', 'runtime', "Read the end of the job's log."),
    ] %}
    {% if modules.re.search('(Failure|ERROR\\]:) in operation ', output) %}
        {% set diagnoses = [('', 'runtime', 'Fix the hook in dbt_project.yml. dbt skips all hooks after it.')] %}
    {% endif %}

    {% set keeps_messages = hindsight._setting('hindsight_store_messages') %}
    {% for pattern, category, next_step in diagnoses if modules.re.search(pattern, error) %}
        {{ return({
            'category': category,
            'file_path': paths[0] if paths else none,
            'next_step': next_step,
            'message': hindsight._safe_messages([(error, 'error')])[0] if keeps_messages else none,
        }) }}
    {% endfor %}
{% endmacro %}


{# Only what dbt itself calls an error is kept. The rest of a log can hold anything that the project printed. #}
{% macro _error_in_log(output) %}
    {% set starts = '(?m)Encountered an error:\\n| failed, error:\\n|^(?=\\[error\\] |Error: )' %}
    {% set parts = modules.re.split(starts, output) %}
    {% if parts | length == 1 %}
        {{ return('dbt stopped without a result or an error. It may have been cancelled, or have run out of memory.') }}
    {% endif %}
    {% set error = modules.re.split('\n(?:\f|Traceback \\(most recent|={10})', parts[1])[0] %}
    {{ return(error[:16000] | trim) }}
{% endmacro %}
