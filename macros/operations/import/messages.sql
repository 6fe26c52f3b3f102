{#
    Only Jinja can mask a message. So the newest distinct errors are fetched and masked, up to a limit that keeps the
    work the same for any length of history. An older error keeps dbt's heading, which names the node.
#}
{% macro _max_masked_errors() %}
    {{ return(2000) }}
{% endmacro %}


{# SQL over a judged result. dbt's "Got 3 results, configured to fail if != 0" holds no data. #}
{% macro _needs_masking() -%}
    status not in ('pass', 'success') and message is not null
        and not (status in ('fail', 'warn') and message like 'Got % configured to % if %' and length(message) < 200)
{%- endmacro %}


{% macro _error_key() -%}
    {{ hindsight._warehouse('md5')('status || message') }}
{%- endmacro %}


{# The masked `rows`, each an `error_key` and a `message`, and how many errors are `over_limit`. #}
{% macro _masked_errors(plan) %}
    {% if not hindsight._setting('hindsight_store_messages') %}
        {{ return({'rows': [], 'over_limit': 0}) }}
    {% endif %}

    {% set sql %}
        select
            error_key,
            max(status) as status,
            max(substr(message, 1, 16000)) as message,
            max(arguments_json) as arguments_json,
            max(recorded_at) as last_recorded_at,
            count(*) over () as total
        from (
            select {{ hindsight._error_key() }} as error_key, status, message, arguments_json, recorded_at
            from ({{ hindsight._judged_results(plan) }}) as judged
            where verdict = 'new' and {{ hindsight._needs_masking() }}
        ) as errors
        group by error_key
        order by last_recorded_at desc, error_key
        limit {{ hindsight._max_masked_errors() }}
    {% endset %}
    {% set errors = hindsight._query(hindsight._warehouse('large_query')(sql)) %}
    {% set rows = [] %}
    {% for run_vars, sharing in hindsight._errors_by_vars(errors).items() %}
        {% for error, message in zip(sharing, hindsight._safe_messages_of(sharing, fromjson(run_vars))) %}
            {% do rows.append({'error_key': error.error_key, 'message': message}) %}
        {% endfor %}
    {% endfor %}
    {{ return({'rows': rows, 'over_limit': errors[0].total - errors | length if errors else 0}) }}
{% endmacro %}


{# By their runs' vars, as JSON. #}
{% macro _errors_by_vars(errors) %}
    {% set groups = {} %}
    {% for error in errors %}
        {% set arguments = fromjson(error.arguments_json or '{}', {}) %}
        {% set run_vars = arguments.get('vars') if arguments is mapping else none %}
        {% set key = tojson(run_vars if run_vars is mapping else {}) %}
        {% do groups.update({key: groups.get(key, []) + [error]}) %}
    {% endfor %}
    {{ return(groups) }}
{% endmacro %}


{# SQL for the message to store. `masked` is SQL for the masked one, which is null beyond the limit. #}
{% macro _imported_message(masked) %}
    {% if not hindsight._setting('hindsight_store_messages') %}
        {{ return('null') }}
    {% endif %}

    {% set line_end = hindsight._text_literal('\n') %}
    {% set heading = hindsight._functions().split_part('message', line_end, 1) %}
    {% set is_heading = [] %}
    {% for kind in ['Database', 'Runtime', 'Compilation'] %}
        {% do is_heading.append(heading ~ " like '" ~ kind ~ " Error in % (%)'") %}
    {% endfor %}
    case
        when not ({{ hindsight._needs_masking() }}) then substr(message, 1, 8000)
        when {{ masked }} is not null then {{ masked }}
        when {{ is_heading | join(' or ') }} then {{ heading }} || {{ line_end }} || '  [masked]'
        else '[masked]'
    end
{% endmacro %}


{# SQL for a failure's category. The other tools do not store the phase of an error, so dbt's heading decides. #}
{% macro _imported_category() -%}
    case
        when status = 'fail' and resource_type = 'unit_test' then 'unit_test_failure'
        when status = 'fail' then 'test_failure'
        when status = 'error' and resource_type = 'source' then 'stale_source'
        when not {{ hindsight._is_broken() }} then null
        when message like '%Database Error%' then 'database'
        when message like '%Compilation Error%' then 'compilation'
        else 'runtime'
    end
{%- endmacro %}
