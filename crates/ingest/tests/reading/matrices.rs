use spamlab_ingest::read_matrix;

use super::*;

/// The labels and the counts, on one line.
fn matrix(content: &str) -> Result<String, String> {
    let read =
        read_matrix(&Source::from_bytes("m", content.into())).map_err(|error| error.to_string())?;
    let labels: Vec<&str> = read.labels.iter().map(|label| label.as_str()).collect();
    Ok(format!("{} {:?}", labels.join("/"), read.counts))
}

#[test]
fn named_matrices_come_out_with_true_rows() {
    for content in [
        " p:ham p:spam\nt:ham 1200 3\nt:spam 14 250\n",
        " t:ham t:spam\np:ham 1200 14\np:spam 3 250\n",
        ",spam,ham\r\nHam,3,\"1,200\"\r\nspam,250,14\r\n",
        ", ham, spam\nham, 1200, 3\nspam, 14, 250\n",
        "Confusion matrix, run 2\n\n  ham spam\nham 1,200 3\nspam 14 250\n\naccuracy 0.99\n",
        "ham;spam\n1200;3\n14;250\n",
        "ham 1200 3\nspam 14 250\n",
        "  Reference\nPrediction ham spam\nham 1200 14\nspam 3 250\n",
        "Predicted ham spam All\nActual\nham 1200 3 1203\nspam 14 250 264\nAll 1214 253 1467\n",
        "predicted\\true,ham,spam\nham,1200,14\nspam,3,250\nTotal,1203,264\n",
        "rows: predicted, columns: true\nham 1200 14\nspam 3 250\n",
        "  Actual ham  Actual spam\nPredicted ham 1200 14\nPredicted spam 3 250\n",
        "| | ham | spam |\n|---|---|---|\n| ham | 1200 | 3 |\n| spam | 14 | 250 |\n",
    ] {
        assert_eq!(matrix(content).as_deref(), Ok("ham/spam [[1200, 3], [14, 250]]"), "{content}");
    }
    assert_eq!(
        matrix(" spam not spam\nnot spam 1 2\nspam 3 4").unwrap(),
        "not spam/spam [[2, 1], [4, 3]]"
    );
}

#[test]
fn three_labels_are_not_taken_for_two_with_numbers_as_names() {
    let counts = "[[1, 0, 2], [0, 1, 2], [1, 2, 0]]";
    assert_eq!(matrix(",a,b,c\na,1,0,2\nb,0,1,2\nc,1,2,0"), Ok(format!("a/b/c {counts}")));
    assert_eq!(matrix(",0,1,2\n0,1,0,2\n1,0,1,2\n2,1,2,0"), Ok(format!("0/1/2 {counts}")));
    assert_eq!(matrix("1 0 2\n0 1 2\n1 2 0"), Ok(format!("0/1/2 {counts}")));
}

#[test]
fn numbered_and_unnamed_matrices_are_told_apart() {
    for content in [
        "1200 3\n14 250",
        "Confusion Matrix\n[[1200    3]\n [  14  250]]",
        "array([[1200., 3.],\n [14., 250.]])",
        "[ [1200,3], [14,250] ]",
        ",0,1\n0,1200,3\n1,14,250",
        "true,1,0\n0,3,1200\n1,250,14",
        "0,1\n1200,3\n14,250",
        "col_0 0 1\nrow_0\n0 1200 3\n1 14 250",
    ] {
        assert_eq!(matrix(content).as_deref(), Ok("0/1 [[1200, 3], [14, 250]]"), "{content}");
    }
}

#[test]
fn what_is_no_confusion_matrix_is_refused_with_the_cause() {
    for (content, parts) in [
        ("1 2 3\n4 5 6\n", ["m:2", "square"]),
        ("1 2\n3 4\n5 6\n", ["m:3", "square"]),
        ("1 2 3\n4 5\n6 7 8\n", ["m:2", "3 counts"]),
        ("0.9 0.1\n0.2 0.8\n", ["m:1", "\"0.9\""]),
        ("1 2\n-3 4\n", ["m:2", "\"-3\""]),
        ("a 1 x\nb 3 4\n", ["m:1", "\"x\""]),
        (",a,c\na,1,2\nb,3,4\n", ["m:1", "Make them match"]),
        ("t:a t:b\nt:a 1 2\nt:b 3 4\n", ["m:1", "the same mark"]),
    ] {
        assert_says(&matrix(content).unwrap_err(), &parts);
    }
}
