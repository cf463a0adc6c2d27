use spamlab_ingest::read_predictions;

use super::*;

/// Each row as `id label predicted score`.
fn rows_with(content: &str, options: &ReadSettings) -> Result<Vec<String>, String> {
    let read = read_predictions(&Source::from_bytes("p", content.into()), options)
        .map_err(|e| e.to_string())?;
    assert_eq!(read.account.seen, read.rows.len());
    let row = |row: spamlab_ingest::Predicted| {
        format!("{} {} {} {:?}", row.id.unwrap_or_default(), row.label, row.predicted, row.score)
    };
    Ok(read.rows.into_iter().map(row).collect())
}

fn rows(content: &str) -> Result<Vec<String>, String> {
    rows_with(content, &ReadSettings::default())
}

#[test]
fn every_spelling_gives_the_same_rows() {
    for content in [
        "id,label,predicted,score\na,spam,ham,-0.5\nb,ham,ham,1200\n",
        "Run 3\nY_Pred;y_true;Probability;ID\nHam;Spam;-0,5;a\n\nham;ham;1200;b\n",
        "id,gold,guess,score\na,spam,ham,-0.5\nb,ham,ham,\"1,200\"\n",
        "id actual prediction score\na   spam ham -0.5\nb   ham  ham 1.2e3\n",
        "{\"id\":\"a\",\"predicted\":\"ham\",\"score\":-0.5,\"label\":\"spam\"}\n{\"id\":\"b\",\"predicted\":\"ham\",\"score\":1200,\"label\":\"ham\"}",
        "# run\nfile=a judge=spam class=ham score=-0.5\nb class=ham user=x judge=Ham score=1200\n",
    ] {
        let expected = ["a spam ham Some(-0.5)", "b ham ham Some(1200.0)"];
        assert_eq!(rows(content).unwrap(), expected, "{content}");
    }
}

#[test]
fn the_flag_names_the_true_labels() {
    let options = ReadSettings { label_column: Some("mine".into()), ..ReadSettings::default() };
    assert_eq!(rows_with("mine,label\n1.0,0\n", &options).unwrap(), [" 1 0 None"]);
}

#[test]
fn a_bad_row_is_an_error_with_its_place() {
    for (content, parts) in [
        ("label,predicted,score\nham,ham,1\nham,ham,NaN\n", ["p:3", "NaN"]),
        ("id,label,predicted\na,ham,ham\na,ham,spam\n", ["p:3", "p:2"]),
        ("label,predicted\nham,ham\nspam,\n", ["p:3", "empty"]),
        ("label,predicted,score\nham,ham,0,5\n", ["p:2", "more cells"]),
        ("a judge=ham class=ham\nnonsense\n", ["p:2", "empty"]),
        ("label,text\nham,Hi\n", ["\"text\"", "\"predicted\""]),
        ("label,predicted\nham,0\nspam,1\n", ["\"ham\", \"spam\"", "\"0\", \"1\""]),
    ] {
        assert_says(&rows(content).unwrap_err(), &parts);
    }
}

#[test]
fn of_two_columns_that_fit_and_differ_neither_is_chosen() {
    for (content, columns) in [
        (
            "label,pred,my_prediction\nham,ham,ham\nspam,ham,spam\n",
            ["\"pred\"", "\"my_prediction\""],
        ),
        ("gold,label,predicted\nham,ham,ham\nspam,ham,spam\n", ["\"gold\"", "\"label\""]),
        ("label,predicted,score,p\nham,ham,1,0.9\nspam,spam,2,0.1\n", ["\"score\"", "\"p\""]),
    ] {
        assert_says(&rows(content).unwrap_err(), &columns);
    }
    let agreeing = "label,predicted,y_pred,score,p\nham,ham,0,-3,0.1\nspam,spam,1,2,0.9\n";
    assert_eq!(rows(agreeing).unwrap()[1], " spam spam Some(2.0)");
}

#[test]
fn probabilities_give_verdicts_only_beside_labels_that_are_surely_true() {
    let overlapping = "label,probability\nham,0.2\nham,0.7\nspam,0.6\n";
    let expected = [" ham ham Some(0.2)", " ham spam Some(0.7)", " spam spam Some(0.6)"];
    assert_eq!(rows(overlapping).unwrap(), expected);
    assert_eq!(rows("y_true,y_pred\n0,0.2\n1,0.9\n").unwrap()[1], " 1 1 Some(0.9)");
    for (content, cause) in [
        ("label,probability\nham,0.2\nspam,0.9\n", "true labels or the predictions"),
        ("label,probability\nham,0.2\nspam,n/a\n", ":3: the score \"n/a\" is not a number"),
        ("actual,score\nham,-2\nspam,3\n", "not all between 0 and 1"),
        ("actual,probability\ncats,0.2\ndogs,0.9\n", "--positive"),
        ("actual,probability\na,0.2\nb,0.9\nc,0.4\n", "not two labels"),
    ] {
        assert_says(&rows(content).unwrap_err(), &[cause]);
    }
}

#[test]
fn a_column_about_the_predictions_is_not_taken_for_them() {
    for other in ["predicted_at", "predictor", "pred_correct", "pred_time", "pred_prob_ham"] {
        let beside = format!("label,predicted,{other}\nham,spam,0.5\nspam,spam,0.25\n");
        assert_eq!(rows(&beside).unwrap(), [" ham spam None", " spam spam None"], "{other}");
        let alone = format!("label,{other}\nham,1\nspam,0\n");
        assert_says(&rows(&alone).unwrap_err(), &["no column holds the predictions"]);
    }
}

#[test]
fn a_verdicts_confidence_is_no_probability_of_spam() {
    let content = "id,label,score\na,ham,0.99\nb,spam,0.7\nc,ham,0.6\n";
    assert_eq!(rows_with(content, &optional()).unwrap()[1], "b spam spam None");
    assert_says(&rows(content).unwrap_err(), &["true labels or the predictions"]);
}
