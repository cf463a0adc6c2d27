import { allOf, pageData } from "../common/dom.js";
import { linkTerms, offerMeanings } from "../common/glossary.js";
import { unfoldForPrint } from "../common/print.js";
import { offerTheme } from "../common/theme.js";
import { beTheClassifier } from "./1-classifier.js";
import { theTrick } from "./2-trick.js";
import { twoErrors } from "./3-errors.js";
import { cheatAMeasure } from "./4-cheats.js";
import { moreLabels } from "./5-labels.js";
import { assemblePipeline } from "./6-pipeline.js";
import { tellStories } from "./6-stories.js";
import { trustQuiz } from "./7-trust.js";
import { keepToggles } from "./controls.js";
import { offerChoices } from "./guess.js";
import { keepPlace, listChapters } from "./navigation.js";
import { drawCorpus, offerAllAnswers, offerFreshStart } from "./opening.js";
import { offerSheets } from "./sheets.js";
import { store } from "./state.js";

const PROSE = "main > section:not(#glossary) :is(p, figcaption, .steps li, .guess > h3)";

/** @type {WorkshopPage} */
const page = pageData();
const { lesson } = page;

offerTheme(store);
unfoldForPrint();
drawCorpus(lesson);
offerAllAnswers();
offerSheets();
offerFreshStart();

beTheClassifier(lesson);
theTrick(lesson.trick);
twoErrors(page);
cheatAMeasure(page);
moreLabels(page);
assemblePipeline(lesson);
tellStories(lesson);
trustQuiz(lesson.held_out);

offerChoices();
allOf(PROSE).forEach(linkTerms);
offerMeanings();
keepToggles();
keepPlace();
listChapters();
