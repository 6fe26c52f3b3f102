{% macro _say_recorded(table, result_count, note='') %}
    {%- set noun = 'result' if result_count == 1 else 'results' %}
    {%- do hindsight._say('recorded %s %s in %s.%s' | format(result_count, noun, table, note)) %}
{% endmacro %}


{% macro _table_note(catalog_entry) %}
    {%- if catalog_entry.is_new %}
        {{- return(' Build the marts with: ' ~ hindsight._marts_command()) }}
    {%- endif %}
    {{- return(
        ' It lacks ' ~ catalog_entry.missing | join(', ') ~ '.'
        ~ " The next run by the table's owner adds them, unless another session is using the table."
    ) }}
{% endmacro %}


{# Silent if the project has turned recording off. #}
{% macro _say_why_not_recording() %}
    {%- if not hindsight._setting('hindsight_record') %}
        {{- return(none) }}
    {%- elif not hindsight._is_supported() %}
        {{- return(hindsight._say_not_recorded(hindsight._unsupported_reason())) }}
    {%- endif %}
    {{- return(hindsight._say_not_recorded("the package's models are disabled.", 'Enable them')) }}
{% endmacro %}


{% macro _say_why_not_writable(table, catalog_entry) %}
    {%- if catalog_entry.failure %}
        {{- return(hindsight._say_not_recorded(catalog_entry.failure.reason)) }}
    {%- endif %}
    {%- set right = 'insert into ' if catalog_entry.columns else 'create ' %}
    {{- return(hindsight._say_not_recorded('this connection may not ' ~ right ~ table ~ '.', 'Grant that right')) }}
{% endmacro %}


{% macro _say_not_recorded(reason, cure=none) %}
    {%- set advice = ' ' ~ cure ~ ', or set hindsight_record to false.' if cure else '' %}
    {%- do hindsight._say('nothing was recorded, because ' ~ reason ~ advice) %}
    {{- return(none) }}
{% endmacro %}
