{#
    The parts of an error that are known to hold no data, as regular expressions. _mask_values keeps these and
    masks all else, so a wording that is missing here is lost, not leaked. Each pattern must take linear time:
    whatever can fail after a repeat has a bound.
#}
{% macro _error_wordings() %}
    {% set terms = hindsight._error_terms() %}
    {% set phrases = hindsight._traits().harmless_phrases
        + hindsight._trace_lines()
        + hindsight._label_phrases()
        + hindsight._naming_phrases(terms)
        + hindsight._python_phrases(terms)
        + hindsight._jinja_phrases(terms) %}

    {{ return({
        'harmless_start': '(?:[\\s,.;!?]+|' ~ phrases | join('|') ~ '|' ~ hindsight._plain_word() ~ ')*(?:: *)?',
        'harmless_ending': hindsight._ending_phrases(terms) | join('|'),
        'section_break': '\\n(?= *(?:' ~ hindsight._section_openings() | join('|') ~ '))',
        'echo': ' *(?:LINE \\d{1,9}:|QUERY:|CONTEXT:(?! {1,2}(?:COPY|PL/pgSQL) )|Original Line:?)',
        'trace': ' *(?:' ~ hindsight._trace_lines() | join('|') ~ ')\\s*$',
        'bare_value': hindsight._traits().bare_value,
        'token': '(?<![A-Za-z0-9])(?=[A-Za-z]{0,99}[0-9])[A-Za-z0-9]{16,}',
        'unknown_opening': '(\\A\\s*|\\.sql: )(?!(?:' ~ hindsight._openings() | join('|') ~ ')\\b)[A-Z][a-z]+\\b',
        'python_source': '(?m)^( *File "[^\\n]*)(?:\\n {4,}(?! |File ")[^\\n]*)+',
        'raised_by_user': 'PL/pgSQL function [^\\n]{1,300} at (?:RAISE|ASSERT)|\\[GENERIC_USER_ERROR\\]',
    }) }}
{% endmacro %}


{# The capitalised words that a Jinja error may start with. A project's own error could start with a person's name. #}
{% macro _openings() %}
    {% set words = 'A All An At Bad Can Cannot Column Columns Compilation Contract Contracted Could Database Did Do'
        ~ ' Encountered Env Error Exactly Expected Exposure Failed Failure Field Found Got If In Invalid It Macro'
        ~ ' Missing Model Must No Not One Only Parsing Please Relation Required Row Run Runtime Schema Seed Set'
        ~ ' Snapshot Source Table Test The There This Too Trying Unable Unexpected Unit Unknown Unsupported Use Value'
        ~ ' We When You' %}
    {{ return(words.split()) }}
{% endmacro %}


{# A word of a sentence. Not the start of an address, a path or a code, nor a capital where only a name has one. #}
{% macro _plain_word() %}
    {% set nouns = [
        'Error', 'Function', 'Macro', 'Table', 'View', 'Schema', 'Catalog', 'Dataset', 'Project', 'Column', 'Columns',
        'Line', 'Number', 'Row', 'Values', 'Input', 'Range', 'Memory', 'Zero', 'Type', 'TimeZone', 'Did', 'Jinja',
        'Python', 'DuckDB', 'Snowflake', 'BigQuery', 'Trino', 'Iceberg', 'Hive', 'Parquet', 'Google', 'Cloud',
    ] %}
    {% set starts_sentence = '(?<![\\w,] )[A-Z][a-z]{1,30}' %}
    {% set word = '(?:[a-z][a-z_]{0,60}|[A-Z]{1,30}|' ~ starts_sentence ~ '|' ~ nouns | join('|') ~ ')' %}
    {{ return(word ~ "(?:[-/'][a-z]{1,30}){0,3}(?![\\w@'/-]|\\.\\w)") }}
{% endmacro %}


{#
    A warehouse can report a value as a name, as after a pivot. So a `name` must look like one in code: order_id,
    ORDER_ID, orderId or OrderId, and not Alice, McDonald, a phone number, or an address.
#}
{% macro _error_terms() %}
    {% set styles = ['[a-z_][A-Za-z0-9_$-]*', '[A-Z_][A-Z0-9_$]*', '(?!Mac)[A-Z][a-z]{2,}[A-Z][A-Za-z0-9_]+'] %}
    {% set part = '(?:' ~ styles | join('|') ~ ')(?![\\w@$-])' %}
    {% set name = '(?:' ~ part ~ '(?:[.:]' ~ part ~ ')*(?!\\.\\w)|\\[masked\\])' %}
    {% set quoted = '"' ~ name ~ '"' %}
    {% set type_names = [
        'U?(?:TINY|SMALL|BIG|HUGE)?INT(?:EGER|8|16|32|64|128)?', 'FLOAT(?:64)?', 'DOUBLE', 'REAL', 'DECIMAL', 'FIXED',
        '(?:BIG)?NUMERIC', 'NUMBER', 'BOOL(?:EAN)?', 'VARCHAR', 'STRING', 'TEXT', 'BLOB', 'BYTES', 'BINARY', 'UUID',
        'DATE(?:TIME)?', 'TIME(?:STAMP(?:_[A-Z]{1,3})?)?', 'INTERVAL', 'JSON', 'VARIANT', 'OBJECT', 'ARRAY', 'STRUCT',
        'ENUM', 'int64', 'varying', 'character', 'numeric',
    ] %}
    {{ return({
        'quoted': quoted,
        'quoted_name': '(?:' ~ quoted ~ '(?:\\.' ~ quoted ~ "){0,2}|'" ~ name ~ "'|`" ~ name ~ '`)',
        'bare_name': name,
        'type': '(?:' ~ type_names | join('|') ~ ')\\b(?:\\(\\d{1,8}(?:, ?\\d{1,3})?\\))?(?:\\[\\])?',
    }) }}
{% endmacro %}


{# Names, types and places: what is quoted or numbered, yet is no value. #}
{% macro _naming_phrases(terms) %}
    {% set kinds = [
        '[Cc]olumn(?: name| reference)?', '[Rr]elation', '[Tt]able(?: name)?', '[Vv]iew', '[Ss]chema', '[Dd]atabase',
        'Dataset', 'Project', 'Catalog', '[Oo]bject', 'constraint', 'index', 'sequence', '[Tt]ype', 'enum', 'domain',
        '[Ff]unction', 'extension', '[Rr]ole', '[Ww]arehouse', '[Ss]tage', 'monitor', '[Pp]ermission', 'identifier',
        'with (?:the )?name', 'named', 'Name', '[Ff]ield', 'alias', 'strategy', 'macro', 'model', 'inside', 'find key',
        'unit test', 'exact value of', 'location', 'Values list',
    ] %}
    {% set kind = '(?:' ~ kinds | join('|') ~ ') ' %}
    {# If one of a list is a value, the others may be too. #}
    {% set separator = '(?:,| or| and) ' %}
    {% set names = terms.quoted_name ~ '(?:' ~ separator ~ terms.quoted_name ~ ')*(?!' ~ separator ~ '["\'`])' %}
    {{ return([
        '\\w{1,30} Error in \\w{1,20} \\S{1,300} \\([^\\n()]{1,300}\\)',
        '[Ff]unction [\\w.]{1,200}\\([\\w ,\\[\\]]{0,300}\\)',
        kind ~ names,
        terms.type,
        kind ~ '(?![A-Za-z]{1,30}(?::?\\s|\\(|:?$))' ~ terms.bare_name,
        '(?:Unrecognized name:|constraint failed:|Function not found:|Did you mean) ' ~ terms.bare_name,
        '(?:Candidate (?:bindings|Entries)|Did you mean|\\(use)[: ]{1,4}' ~ names ~ '\\)?',
        'Candidate functions:(?:\\n[ \\t]{1,9}[^\\n]{1,300} -> [^\\n]*)*',
        "argument types(?: '[^'\\n]{1,300}'|: [A-Z][A-Z\\d_<>, ]*| for function '[^'\\n]{1,99}': \\([A-Z\\d_(), ]*)",
        'operator (?:does not exist: [\\w \\[\\]]{0,99})?[-+*/<>=~!|&%@#]{1,4}',
        'Key \\([^=\\n]{1,200}\\)=',
        '(?:Duplicate|because) key "\\w{1,200}(?=: )',
        '(?:at or near|[Uu]nexpected|but got) ["\'](?:[a-z_]{1,20}|[A-Z_]{1,20}|[(),;.*=<>{}%]{1,2})["\']',
        'Expected (?:"[(),]"|keyword)',
        '(?:line|on Line:|position|byte|precision|scale|Columns:|Found:) \\d{1,9}\\b',
        '\\[\\d{1,9}:\\d{1,9}\\]',
        'Row \\d{1,9} has \\d{1,9} values, but Table only has \\d{1,9}',
        'for cast \\([\\w ,()\\[\\]]{1,200} -> [\\w ,()\\[\\]]{1,200}\\)',
        '"datestyle"|"?ANY_VALUE\\("?' ~ terms.bare_name ~ '"?\\)"?|DROP \\.\\.\\.|column\\(s\\)',
        'Error reading \\w{1,200}: [^\\n]{1,300}\\.ya?ml - ',
    ]) }}
{% endmacro %}


{% macro _trace_lines() %}
    {{ return([
        'compiled [Cc]ode at [^\\n]*',
        '\\(in [^\\n()]{1,300}:\\d{1,9}\\)',
        '> (?:in|called by) \\w{1,20} \\S{1,200} \\([^\\n()]{1,300}\\)',
    ]) }}
{% endmacro %}


{# A value often follows a colon, unquoted. After these, the warehouse's own words follow. #}
{% macro _label_phrases() %}
    {# Any other invalid input may be the text of the user's own error(). #}
    {% set invalid_inputs = [
        'Could not parse', 'Malformed JSON', 'JSON transform', 'CSV Error', 'More than one row', 'Map keys ',
        'Error when sniffing', 'Failed to (?:parse|read|cast)', 'Invalid (?:unicode|Unicode|type specifier)',
        'No magic bytes', 'Cannot (?:execute statement|change configuration)',
    ] %}
    {{ return([
        hindsight._duckdb_error_classes() | reject('equalto', 'Invalid Input') | join(' Error:|') ~ ' Error:',
        'Invalid Input Error: (?=' ~ invalid_inputs | join('|') ~ ')',
        '(?:DETAIL|HINT|FATAL):|CONTEXT: {1,2}(?=COPY |PL/pgSQL )|PL/pgSQL|constraint violation: duplicate key',
        '\\d{6} \\(\\w{5}\\):(?: [0-9a-f-]{36}:)?',
        '(?:compilation|access control|execution|Syntax|with) error:',
        '(?:Not found|Access Denied|Already Exists|Quota exceeded|Exceeded rate limits|during query execution):',
        'Error while reading data, error message:',
        'unit test definition:|: Failed to eval the compiled Jinja expression(?: invalid operation:)?',
        ': (?=User does not have|Permission )',
    ]) }}
{% endmacro %}


{# Anyone can raise an exception with any text, so only Python's own wordings are kept. #}
{% macro _python_phrases(terms) %}
    {% set own_wordings = [
        'invalid literal for int\\(\\)', 'could not convert', 'division by zero', 'No module', 'unsupported operand',
        "name '\\w{1,99}' is not defined", "'\\w{1,99}' object (?:has no attribute " ~ terms.quoted_name ~ '|is not)',
    ] %}
    {{ return([
        'Python (?:model failed|Interpreter Error):|Traceback \\(most recent call last\\):',
        'File "[^"\\n]{1,300}", line \\d{1,9}, in [\\w<>]+',
        '[\\w.]{1,80}(?:Error|Exception)\\b(?:: (?:' ~ own_wordings | join('|') ~ '))?',
    ]) }}
{% endmacro %}


{# What Jinja and dbt say of the project's code. They also repeat values, such as those from run_query. #}
{% macro _jinja_phrases(terms) %}
    {% set path = '[^\\n()]{1,300}\\.(?:sql|ya?ml|py|csv)' %}
    {% set in_column_list = [
        "dtype'?[=:] ?'[^'\\n]{1,200}'", terms.quoted_name, "'" ~ terms.quoted ~ "'", '[\\w ,=:(){}\\[\\]]',
    ] %}
    {{ return([
        terms.quoted_name ~ '(?= is (?:undefined|unknown))',
        "'(?:None|[\\w.]{1,99} object|\\w{1,99}' object)'?(?= has no attribute| is not )",
        "type\\(s\\) for \\S{1,3}: '\\w{1,30}' and '\\w{1,30}'",
        '(?:attribute|var|variable|tag|filter|argument|provided:) ' ~ terms.quoted_name,
        "(?:Model|Test|Snapshot|Seed|Exposure) '[\\w.]{1,300}' \\(" ~ path ~ '\\)',
        'Compilation Error for [\\w.]{1,300} from ' ~ path ~ '(?: \\([^\\n()]{1,300}\\))?:',
        'not found in config:\\s+\\[vars removed\\]',
        'Found a cycle: (?:[\\w.]{1,300} --> )*[\\w.]{1,300}',
        '\\[(?:error|ERROR)\\]:? (?:\\[\\w{1,60} \\(dbt\\d{1,9}\\)\\]: |dbt\\d{1,9}: )?',
        '(?:Failure )?in \\w{1,20} \\S{1,300} \\(' ~ path ~ '\\)',
        "(?:invalid operation|unknown function|'env_var'):",
        '\\w{1,200}\\.on-run-(?:start|end)\\.\\d{1,9} failed, error:',
        '"dbt deps"|ref\\(\\)|:\\s+-- depends_on: \\{\\{ ref\\([\\w\', ]{1,300}\\) \\}\\}',
        '\\| (?:-{1,200}|' ~ terms.bare_name ~ ') {0,200}\\|[\\w ,()|\\[\\]-]{1,400}\\|(?=\\n|$)',
        'in several ways:(?:\\n +- [^\\n]{1,200}){1,5}\\s+Additional troubleshooting context:',
        '(?:columns not in (?:source|target)|New column types): (?:' ~ in_column_list | join('|') ~ ')*',
    ]) }}
{% endmacro %}


{# What is worth keeping after a value. The value may hold any text, so these are exact. #}
{% macro _ending_phrases(terms) %}
    {{ return([
        '\\b(?:to|as|(?:to|for) the destination) (?:type )?\'?' ~ terms.type ~ "'?",
        'when casting from source column ' ~ terms.bare_name,
        'is not present in table ' ~ terms.quoted,
        'is still referenced from table ' ~ terms.quoted,
        'in column ' ~ terms.quoted_name,
        'for field ' ~ terms.bare_name ~ ' \\(position \\d{1,9}\\)',
        'column ' ~ terms.quoted ~ '\\["\\w{1,200}":\\d{1,9}\\]',
        'at \\[\\d{1,9}:\\d{1,9}\\]',
        'violates (?:unique|primary key) constraint',
        'does not exist(?: in the referenced table| or not authorized)?',
        'already exists|is duplicated|conflicts with existing key|is invalid',
        "specified more than once|not found in FROM clause|is ambiguous|does not match format '(?:%\\w[ :./T-]?){1,9}'",
        'is not a valid (?:(?:binary|hexadecimal) digit|' ~ terms.type ~ ' literal)',
        "(?:is )?not recognized|is too long and would be truncated|is out of range",
        "can't be cast(?: because the value is out of range)?",
    ]) }}
{% endmacro %}


{# The lines at which a value that came earlier is taken to have ended. #}
{% macro _section_openings() %}
    {{ return([
        '(?:DETAIL|HINT):  ', '(?:QUERY|CONTEXT): ', 'LINE \\d{1,9}:', 'Original Line',
        '(?:Database|Runtime) Error\\b',
        'Candidate (?:bindings|functions|Entries):', 'Did you mean:? "',
        'Error when converting column "', 'Expected Number of Columns:',
        'compiled [Cc]ode at ', '\\(in [^\\n()]{1,300}:\\d{1,9}\\)', '> (?:in macro|called by) ',
        'File "[^"\\n]{1,300}", line ', '[\\w.]{1,80}(?:Error|Exception):',
    ]) }}
{% endmacro %}
