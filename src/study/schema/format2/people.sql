-- Who is who, and the copies of a study.

-- What a person was called before `rename`. Sheets that are out still bear it.
CREATE TABLE former_name (
    id INTEGER PRIMARY KEY,
    annotator_id INTEGER NOT NULL REFERENCES annotator,
    source TEXT NOT NULL,
    name TEXT NOT NULL
) STRICT;

-- The id that people see, by this copy or another. Without one, it is the study's id and the row.
ALTER TABLE assignment ADD COLUMN label TEXT;
CREATE INDEX assignment_by_label ON assignment (label) WHERE label IS NOT NULL;

-- In ISO 8601, as the file itself says.
ALTER TABLE import ADD COLUMN saved_at TEXT;
-- Whether it came with another copy of the study.
ALTER TABLE import ADD COLUMN is_merged INTEGER NOT NULL DEFAULT 0;

-- A platform's own id for the work, such as a HIT of Mechanical Turk.
ALTER TABLE judgment ADD COLUMN task TEXT;
-- The judgment that counts in its place, where that one does not name it in `supersedes`: it came
-- first, from a newer file, or it bore another name until the two people were joined.
ALTER TABLE judgment ADD COLUMN outdated_by INTEGER REFERENCES judgment;
CREATE INDEX judgment_by_outdating ON judgment (outdated_by) WHERE outdated_by IS NOT NULL;

-- An answer that a file repeats is not stored again, so that file's import rests on the earlier one.
CREATE TABLE repetition (
    import_id INTEGER NOT NULL REFERENCES import,
    earlier_id INTEGER NOT NULL REFERENCES import,
    PRIMARY KEY (import_id, earlier_id)
) STRICT;

-- The files that held an erased person's answers. They are refused, and other copies know the
-- person by them.
CREATE TABLE erased_file (
    annotator_id INTEGER NOT NULL REFERENCES annotator,
    fingerprint INTEGER NOT NULL
) STRICT;

CREATE TABLE rejection (
    id INTEGER PRIMARY KEY,
    annotator_id INTEGER NOT NULL REFERENCES annotator,
    task TEXT NOT NULL,
    UNIQUE (annotator_id, task)
) STRICT;

DROP VIEW standing_judgment;
CREATE VIEW standing_judgment AS
SELECT * FROM judgment
WHERE (import_id IS NULL
       OR import_id IN (SELECT id FROM import WHERE state = 'live')
       OR (coalesce(assignment_id, annotator_id) IS NOT NULL
           AND import_id IN (SELECT id FROM import WHERE state = 'replaced')))
  AND NOT EXISTS (
    SELECT 1 FROM judgment AS later
    WHERE later.supersedes = judgment.id
      AND (later.import_id IS NULL
           OR later.import_id IN (SELECT id FROM import WHERE state IN ('live', 'replaced')))
  )
  AND (outdated_by IS NULL OR NOT EXISTS (
    SELECT 1 FROM judgment AS newer
    WHERE newer.id = judgment.outdated_by
      AND (newer.import_id IS NULL
           OR newer.import_id IN (SELECT id FROM import WHERE state IN ('live', 'replaced')))
  ))
  AND (task IS NULL OR NOT EXISTS (
    SELECT 1 FROM rejection
    WHERE rejection.annotator_id = judgment.annotator_id AND rejection.task = judgment.task
  ));
