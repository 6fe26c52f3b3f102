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
    {%- if hindsight._setting('hindsight_record') %}
        {%- set disabled = "the package's models are disabled. Enable them, or set hindsight_record to false." %}
        {%- set reason = disabled if hindsight._is_supported() else hindsight._unsupported_reason() %}
        {%- do hindsight._say('nothing was recorded, because ' ~ reason) %}
    {%- endif %}
    {{- return(none) }}
{% endmacro %}
